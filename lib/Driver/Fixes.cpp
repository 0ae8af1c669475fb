#include "Driver/Fixes.h"

#include "Model/Catalogue.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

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
};

constexpr Set<Vendor> AMD = {Vendor::AMD}, NVIDIA = {Vendor::NVIDIA};

constexpr Candidate Candidates[] = {
    {AMD, 21, "-fatomic-ignore-denormal-mode", "lets float atomics flush denormals to zero"},
    {AMD, 21, "-fno-atomic-fine-grained-memory",
     "makes the atomic unreliable on fine-grained memory, where it may do nothing"},
    {AMD, 21, "-fno-atomic-remote-memory",
     "makes the atomic unreliable on the host's or another device's memory"},
    {AMD, 19, "-munsafe-fp-atomics",
     "lets float atomics flush denormals, and do nothing on fine-grained memory"},
    {NVIDIA, 23, "-mllvm -nvptx-allow-ftz-atomics",
     "lets float atomics on global memory flush denormals to zero, as nvcc's do"},
    {{},
     19,
     "-fgpu-flush-denormals-to-zero",
     "flushes denormals in all of the file's float arithmetic"},
};

/// A flag can switch a header to other code, so only the user's own frames stay the same.
std::pair<std::string, Frames> keyOf(const Site &S) { return {S.Kernel, S.userFrames()}; }

} // namespace

Error searchFixes(std::vector<Judged> &Sites, const Compiler &C, const CompileJob &Job) {
  // No flag reaches into ptxas, or changes a loop that the user or atomics.h wrote.
  auto MayChange = [](const Judged &J) {
    return J.S.loops() &&
           (J.S.By == Origin::Compiler || (J.LoopInHeader && !J.S.inAtomicsHeader()));
  };
  if (none_of(Sites, MayChange))
    return Error::success();
  for (const Candidate &Try : Candidates) {
    if (!Try.For.admits(Job.target().vendor()) || C.ClangMajor < Try.First)
      continue;
    CompileJob Changed = Job;
    for (StringRef Flag : split(Try.Flags, ' '))
      Changed.Flags.push_back(Flag.str());
    Expected<std::vector<Judged>> After = sitesIfItCompiles(C, Changed);
    if (!After)
      return After.takeError();
    std::map<std::pair<std::string, Frames>, std::pair<bool, bool>> NativeAndNot;
    for (const Judged &J : *After) {
      auto &[Native, Not] = NativeAndNot[keyOf(J.S)];
      Native |= J.S.Became == Lowering::Native;
      Not |= J.S.Became != Lowering::Native && J.S.Became != Lowering::NonAtomic;
    }
    for (Judged &J : Sites)
      if (MayChange(J) && NativeAndNot[keyOf(J.S)] == std::pair(true, false))
        J.S.Fixes.push_back(
            {Try.Flags.str(),
             Try.Cost.str() +
                 (J.LoopInHeader
                      ? "; NaN and the zeros then follow the hardware's rule, not the header's"
                      : "")});
  }
  return Error::success();
}

void readFixesOffMatrix(std::vector<Site> &Cells) {
  std::map<std::pair<StringRef, StringRef>, Site *> Loops;
  for (Site &S : Cells)
    if (S.loops())
      Loops[{S.Arch, S.CaseId}] = &S;
  for (const Site &S : Cells) {
    std::optional<Case> Twin = S.Became == Lowering::Native ? Case::fromId(S.CaseId) : std::nullopt;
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
