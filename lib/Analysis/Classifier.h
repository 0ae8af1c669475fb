// The one classifier: tells a compare-and-swap that is retried from one that is the algorithm.
#pragma once

#include "Reader/Code.h"

#include <map>

namespace atomcheck {

enum class CasRole : uint8_t {
  /// In no loop.
  Lone,
  /// In a loop that expects the same value each time, or does not depend on the outcome.
  Lock,
  /// In a loop that moves on to other addresses: a probe, or union-find.
  Probe,
  /// Tried again at the same address, with the value last seen there.
  Retry,
};

struct CasShape {
  CasRole Is = CasRole::Lone;
  /// For a retry: the indices of the loop's first and last instruction.
  unsigned First = 0, Last = 0;
  /// What a retry computes, where it is one plain operation.
  Op Operation = Op::Unknown;
  Type Ty = Type::Unknown;
  /// It stores a fixed value once a comparison allows it; `Ty` is that comparison's type.
  bool IsMinOrMax = false;
  /// Success is judged by comparing floats, and nothing else ends the loop on a NaN.
  bool ComparesFloats = false;
  /// The retry whose first round this CAS is, where a compiler has peeled that round off.
  std::optional<unsigned> PeeledFrom;
};

/// The shape of each CAS in the function, by its index.
std::map<unsigned, CasShape> classify(const Function &F);

} // namespace atomcheck
