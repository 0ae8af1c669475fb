#include "Analysis/Conformance.h"

#include "Analysis/KnownFaults.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>

using namespace llvm;

namespace atomcheck {
namespace {

Set<Permission> permissionsOf(const Case &C, unsigned ClangMajor) {
  // Clang 21 brought the -fatomic flags, and with them the default that memory is coarse and local.
  bool HasAtomicFlags = ClangMajor >= 21;
  // These name an instruction, or say in their name that it is unsafe.
  bool Unsafe = C.Flags == Mode::UnsafeFP || C.Spelled == Spelling::Unsafe ||
                (C.Spelled == Spelling::Intrinsic && info(C.Ty).isFloat());
  Set<Permission> Allowed;
  if (HasAtomicFlags ? C.Flags != Mode::FineGrained : Unsafe)
    Allowed.insert(Permission::NoFineGrained);
  // Until then, nothing was promised of integer atomics on remote memory.
  if (HasAtomicFlags ? C.Flags != Mode::Remote : !info(C.Ty).isFloat())
    Allowed.insert(Permission::NoRemote);
  if (Unsafe || C.Flags == Mode::IgnoreDenormal || C.Flags == Mode::FlushToZero)
    Allowed.insert(Permission::FlushDenormals);
  if (C.Use == Usage::Unused)
    Allowed.insert(Permission::ResultUnused);
  return Allowed;
}

} // namespace

Expectation expectationFor(const Case &C, const Target &T, unsigned ClangMajor) {
  return expectation(T, C, permissionsOf(C, ClangMajor));
}

void checkConformance(Report &R, unsigned ClangMajor, bool Strict) {
  struct Group {
    Finding F;
    size_t Count = 0;
  };
  std::map<std::string, Group> Groups;
  for (const Site &S : R.Sites) {
    const Target &T = *findTarget(S.Arch);
    Case C = *Case::fromId(S.CaseId);
    Expectation E = expectationFor(C, T, ClangMajor);
    auto Disagree = [&](Aspect A, const std::string &Message) {
      const KnownFault *Known = findKnownFault({C, S, T, A}, ClangMajor);
      std::string Text = Known ? formatv("{0}: {1}", Known->Name, Known->Summary).str() : Message;
      Group &G = Groups[Text];
      if (!G.Count++)
        G.F = {Known ? "known-fault" : "broken-expectation",
               Known && !Strict ? Severity::Note : Severity::Error,
               Text,
               {},
               S.Arch + " " + S.CaseId};
      if (!is_contained(G.F.Archs, S.Arch))
        G.F.Archs.push_back(S.Arch);
    };
    // A loop in a header is the vendor's choice, and there for any compiler.
    bool ByHeader =
        needsVendorHeaders(C.Spelled) && S.Became == Lowering::CasLoop && S.By == Origin::Source;
    if (S.Became != E.Want && S.Became != E.Or && !ByHeader)
      Disagree(Aspect::Lowering, formatv("{0} {1} is {2}, not {3} [{4}]", name(C.Spelled),
                                         S.describe(), S.verdict(), name(E.Want), E.Source));
    if (scopeFit(S) == Fit::Weaker)
      Disagree(Aspect::Scope, formatv("{0} {1} has {2} scope, not {3}", name(C.Spelled),
                                      S.describe(), name(S.EmittedScope), name(S.Reach)));
    if (orderingFit(S) == Fit::Weaker)
      Disagree(Aspect::Ordering, formatv("{0} {1} is {2}, not {3}", name(C.Spelled), S.describe(),
                                         name(S.EmittedOrder), name(S.Order)));
  }
  for (Group &G : make_second_range(Groups)) {
    G.F.Message += formatv(" ({0} {1})", G.Count, G.Count == 1 ? "cell" : "cells");
    R.Findings.push_back(std::move(G.F));
  }
}

} // namespace atomcheck
