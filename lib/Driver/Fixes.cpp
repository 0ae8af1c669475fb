#include "Driver/Fixes.h"

#include "Catalogue/Catalogue.h"
#include "Support/Error.h"
#include "Support/Workers.h"
#include "llvm/ADT/StringExtras.h"

#include <map>
#include <set>

using namespace llvm;

namespace atomcheck {
namespace {

struct Candidate {
  Set<Vendor> For;
  /// The first Clang release that has the flags.
  unsigned First;
  StringLiteral Flags;
  /// Completes "Native with FLAGS, which ...".
  StringLiteral Cost;
  /// All that the flags do, which is no help to an atomic that has it. Empty if they do more.
  Set<Permission> Grants = {};
};

constexpr Set<Vendor> AMD = {Vendor::AMD}, NVIDIA = {Vendor::NVIDIA};

constexpr Candidate Candidates[] = {
    // vendors, first Clang, flags, cost, what the flags grant
    {AMD,
     21,
     "-fatomic-ignore-denormal-mode",
     "lets float atomics flush denormals to zero",
     {Permission::FlushDenormals}},
    {AMD,
     21,
     "-fno-atomic-fine-grained-memory",
     "makes the atomic unreliable on fine-grained memory, where it may do nothing",
     {Permission::NoFineGrained}},
    {AMD,
     21,
     "-fno-atomic-remote-memory",
     "makes the atomic unreliable on the host's or another device's memory",
     {Permission::NoRemote}},
    {AMD,
     21,
     "-fno-atomic-fine-grained-memory -fatomic-ignore-denormal-mode",
     "lets float atomics flush denormals, and do nothing on fine-grained memory",
     {Permission::NoFineGrained, Permission::FlushDenormals}},
    {AMD, 19, "-munsafe-fp-atomics",
     "lets float atomics flush denormals, and do nothing on fine-grained memory"},
    {NVIDIA, 23, "-mllvm -nvptx-allow-ftz-atomics",
     "lets float atomics on global memory flush denormals to zero, as nvcc's do"},
    {{},
     19,
     "-fgpu-flush-denormals-to-zero",
     "flushes denormals in all of the file's float arithmetic"},
};

bool mayHelp(const Candidate &Try, const Verdict &V) {
  // No flag reaches into ptxas, adds an instruction to the hardware, or changes a loop that the
  // user or atomics.h wrote. One may switch a vendor's header to other code.
  if (V.S.Origin != Origin::Compiler)
    return V.S.loops() && V.LoopAuthor == Author::Vendor;
  return V.S.Cause != Cause::NoInstruction && V.S.Cause != Cause::Width &&
         none_of(Try.Grants.values(), [&](Permission P) { return V.Asked.Allowed.has(P); });
}

/// The places at which every atomic is native.
std::set<Site::Place> nativePlaces(ArrayRef<Verdict> Sites) {
  std::set<Site::Place> Native;
  for (const Verdict &V : Sites)
    if (V.S.Lowering == Lowering::Native)
      Native.insert(V.S.place());
  for (const Verdict &V : Sites)
    if (V.S.Lowering != Lowering::Native && V.S.Lowering != Lowering::NonAtomic)
      Native.erase(V.S.place());
  return Native;
}

} // namespace

Error searchFixes(std::vector<Verdict> &Sites, const Compiler &C, const CompileJob &Job,
                  unsigned Threads) {
  struct Trial {
    const Candidate *Try;
    std::set<Site::Place> Native = {};
    std::string Problem = {};
  };
  std::vector<Trial> Trials;
  for (const Candidate &Try : Candidates)
    if (Try.For.admits(Job.target().vendor()) && C.ClangMajor >= Try.First &&
        any_of(Sites, [&](const Verdict &V) { return mayHelp(Try, V); }))
      Trials.push_back({&Try});
  forEachInParallel(Trials.size(), Threads, "", [&](size_t Index) {
    Trial &T = Trials[Index];
    CompileJob Changed = Job;
    for (StringRef Flag : split(T.Try->Flags, ' '))
      Changed.Flags.push_back(Flag.str());
    Expected<std::optional<Analysed>> After = analyseIfItCompiles(C, Changed);
    if (!After)
      T.Problem = toString(After.takeError());
    else if (*After)
      T.Native = nativePlaces(decideAll((*After)->Atomics, (*After)->Known));
  });
  for (const Trial &T : Trials) {
    if (!T.Problem.empty())
      return fail(T.Problem);
    for (Verdict &V : Sites) {
      // A pair of flags gives up more than either.
      bool Needless = T.Try->Grants.values().size() > 1 && !V.S.Fixes.empty();
      if (mayHelp(*T.Try, V) && T.Native.contains(V.S.place()) && !Needless)
        V.S.Fixes.push_back(
            {T.Try->Flags.str(),
             T.Try->Cost.str() +
                 (V.LoopAuthor != Author::User
                      ? "; NaN and the zeros then follow the hardware's rule, not the header's"
                      : "")});
    }
  }
  return Error::success();
}

void readFixesOffMatrix(std::vector<Site> &Cells) {
  std::map<std::pair<StringRef, StringRef>, Site *> Loops;
  for (Site &S : Cells)
    if (S.loops())
      Loops[{S.Arch, S.CaseId}] = &S;
  for (const Site &S : Cells) {
    std::optional<Case> Twin =
        S.Lowering == Lowering::Native ? Case::fromId(S.CaseId) : std::nullopt;
    if (!Twin || Twin->Flags == Mode::Default)
      continue;
    StringRef Flag = modeFlag(std::exchange(Twin->Flags, Mode::Default));
    auto Loop = Loops.find({S.Arch, Twin->id()});
    for (const Candidate &C : Candidates)
      if (C.Flags == Flag && Loop != Loops.end())
        Loop->second->Fixes.push_back({Flag.str(), C.Cost.str()});
  }
}

} // namespace atomcheck
