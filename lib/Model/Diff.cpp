#include "Model/Diff.h"

using namespace llvm;

namespace atomcheck {

Names enumNames(Trend) {
  static constexpr StringLiteral All[] = {"regression", "gain", "neutral"};
  return All;
}

Names enumNames(ChangeKind) {
  static constexpr StringLiteral All[] = {"lowering", "unsupported", "scope",
                                          "ordering", "added",       "removed"};
  return All;
}

size_t Diff::count(Trend T) const {
  size_t Count = 0;
  for (const Change &C : Changes)
    Count += C.Trend == T ? C.Sites.size() : 0;
  return Count;
}

} // namespace atomcheck
