#include "Analysis/KnownFaults.h"

using namespace llvm;

namespace atomcheck {
static constexpr KnownFault Faults[] = {
    {"x", 99, 99, "", [](const Disagreement &) { return false; }},
};
const KnownFault *findKnownFault(const Disagreement &D, unsigned ClangMajor) {
  const KnownFault *Found = find_if(Faults, [&](const KnownFault &F) {
    return F.First <= ClangMajor && ClangMajor <= F.Last && F.Shows(D);
  });
  return Found == std::end(Faults) ? nullptr : Found;
}

} // namespace atomcheck
