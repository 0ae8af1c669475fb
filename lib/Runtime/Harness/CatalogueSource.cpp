// Puts the catalogue's cases into test kernels.
#include "Catalogue/KnownFaults.h"
#include "Runtime/Harness/Harness.h"
#include "Toolchain/Isolate.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>

using namespace llvm;

namespace atomcheck::runtime {

/// Enough to hide the start of the compiler, and few enough to share among cores.
constexpr size_t BatchSize = 400;

static Excuse excuseFor(const Case &Cell, const Target &T, const Compiler &C) {
  std::optional<KnownRunFailure> Known = findKnownRunFailure(Cell, T, C.ClangMajor);
  if (!Known)
    return {};
  std::optional<Fault> Kind = parse<Fault>(Known->Failure);
  assert(Kind && "faults.json names a failure that the oracle does not have");
  return Kind ? Excuse{*Kind, Known->Fault->Summary} : Excuse{};
}

static Probe probeFor(const Case &C, const Target &T, size_t Index) {
  Probe P{C.id(), {}, "", {"--case", C.id()}};
  if (C.Operation == Op::Fence)
    return P;
  bool Returns = C.Use != Usage::Unused && C.Operation != Op::Store;
  P.Subject = {C.Operation, Shape::of(C.Ty), C.Memory, C.Scope, Returns, C.Use == Usage::Uniform};
  std::string Statement = (Returns ? "*out = " : "(void)") + caseExpression(C, T.vendor()) + ";";
  P.Source = formatv("AC_KERNEL void {0}{1}{2}", ProbePrefix, Index,
                     kernelBody(P.Subject, caseType(C, T.vendor()), Statement));
  return P;
}

std::vector<Batch> catalogueBatches(const Compiler &C, StringRef Arch, const CaseFilter &Filter,
                                    const Arguments &Flags, bool Strict) {
  const Target &T = *findTarget(Arch);
  // Floats go apart, since it is their literals that keep a newer compiler's IR from parsing.
  std::map<std::tuple<std::string, Mode, bool>, size_t> Open;
  std::vector<Batch> Batches;
  for (const Case &Cell : catalogue(T, C.ClangMajor, Filter)) {
    std::string Prelude = casePrelude(Cell.Spelled, T.vendor());
    auto [Entry, IsNew] = Open.try_emplace({Prelude, Cell.Flags, info(Cell.Ty).isFloat()});
    if (IsNew || Batches[Entry->second].Probes.size() == BatchSize) {
      Entry->second = Batches.size();
      Batch &B = Batches.emplace_back();
      B.Prelude = Prelude + kernelPrelude(T.vendor());
      B.Job = jobForCases(Cell, Arch, Flags);
    }
    std::vector<Probe> &Probes = Batches[Entry->second].Probes;
    Probes.push_back(probeFor(Cell, T, Probes.size()));
    if (!Strict)
      Probes.back().Known = excuseFor(Cell, T, C);
  }
  return Batches;
}

} // namespace atomcheck::runtime
