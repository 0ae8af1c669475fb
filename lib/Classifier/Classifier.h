// The one classifier: tells a compare-and-swap that is retried from one that is the algorithm.
//
// It asks what the thread does once the CAS has failed:
//
//   old = *p; do { seen = old; old = CAS(p, seen, seen + v); } while (old != seen);     a retry
//   while (CAS(lock, 0, 1) != 0) {}                                                     a lock
//   while (CAS(&table[slot], EMPTY, key) != EMPTY) slot = (slot + 1) % size;            a probe
//
// So it does not matter whether the second attempt is reached by a loop, by unrolled code or
// through a call. Run with ATOMCHECK_TRACE=classifier to see the reasoning for each CAS.
#pragma once

#include "Reader/Code.h"
#include "llvm/ADT/DenseMap.h"

namespace atomcheck {

/// Where the copies of one CAS differ, the later role in this list speaks for them.
enum class CasRole : uint8_t {
  /// It lies on a path for shared memory, which its pointer cannot take.
  Unreachable,
  /// It does not run again.
  Lone,
  /// It runs again at the same address, but expects the same value or takes no notice of failure.
  Lock,
  /// It runs again at other addresses: a probe, union-find, or one attempt for each element.
  Probe,
  /// It runs again, with a value that cannot be followed.
  Undecided,
  /// After a failure, it is tried again at the same address with the value last seen there.
  Retry,
};

Names enumNames(CasRole);

/// What a retry computes, as far as that is one plain operation.
struct Computation {
  Op Operation = Op::Unknown;
  Type Ty = Type::Unknown;
  /// Success is judged by comparing floats, and nothing else ends the loop on a NaN.
  bool ComparesFloats = false;
};

struct CasBehaviour : Computation {
  CasRole Role = CasRole::Lone;
  /// Its function returns the outcome to callers that are not at hand, and one might retry.
  bool CallerDecides = false;
};

/// The same, with where it lies in the code.
struct CasShape : CasBehaviour {
  /// For a retry: the first and last instruction from one attempt to the next, in its function,
  /// and the conditional branches there.
  const Inst *First = nullptr, *Last = nullptr;
  llvm::SmallVector<const Inst *, 2> Branches;
  /// The instruction that stands for all parts of one atomic: the rounds of an unrolled retry, or a
  /// native instruction and its unreachable loops.
  const Inst *Leader = nullptr;
};

using CasShapes = llvm::DenseMap<const Inst *, CasShape>;

/// The shape of each CAS. The functions may call each other, and are in the order of their
/// addresses.
CasShapes classify(llvm::ArrayRef<Function> Functions);

} // namespace atomcheck
