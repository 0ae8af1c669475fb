#include "Model/FindingRules.h"

using namespace llvm;

namespace atomcheck {

static constexpr FindingRule Rules[] = {
    {"hidden-native", Severity::Warning, "A hand-written loop hides a native instruction"},
    {"float-compare-exit", Severity::Warning, "A retry loop compares floats, and hangs on a NaN"},
    {"cas-wider-than-element", Severity::Warning, "A CAS is wider than its element's alignment"},
    {"weaker-than-asked", Severity::Warning,
     "The machine code has less scope or ordering than was asked for, or another sign"},
    {"unresolved-intrinsic", Severity::Warning, "An atomic calls an intrinsic that does not exist"},
    {"fine-grained-no-op", Severity::Note,
     "A native float atomic does nothing on fine-grained memory", true},
    {"inc-limit-one", Severity::Note, "atomicInc with a limit of 1 does not count", true},
    {"use-header", Severity::Note, "atomics.h has a faster form of this loop"},
    {"not-compiled", Severity::Note, "Atomics in the source are not in the compiled code"},
    {"relocatable", Severity::Note, "Linking may change the verdicts of relocatable code", true},
    {"unexpected-lowering", Severity::Error, "An atomic is not what its comment declares"},
    {"forbidden-lowering", Severity::Error, "An atomic has a lowering that the gate forbids"},
    {"broken-expectation", Severity::Error, "A cell of the matrix disagrees with the rules"},
    {"known-fault", Severity::Note, "A cell of the matrix shows a known fault of this compiler"},
};

ArrayRef<FindingRule> findingRules() { return Rules; }

const FindingRule *findFindingRule(StringRef Name) {
  const FindingRule *Found = find_if(Rules, [&](const FindingRule &R) { return R.Name == Name; });
  return Found == std::end(Rules) ? nullptr : Found;
}

} // namespace atomcheck
