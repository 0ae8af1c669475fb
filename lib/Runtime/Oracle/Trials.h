// The inputs with which an atomic is tested, on the CPU and on a GPU alike.
//
// The *subject* is the atomic under test. A *trial* is one small experiment on it: a few threads
// each make one *call*, on 64 bytes of memory called the *arena*. An example is "the element holds
// 1, one thread adds 5 and another adds 9".
#pragma once

#include "Runtime/Oracle/Reference.h"
#include "llvm/ADT/SmallVector.h"

#include <array>

namespace atomcheck::runtime {

/// What a kernel claims to do.
struct Subject {
  Op Operation = Op::Add;
  Shape Ty;
  Space Memory = Space::Global;
  /// The threads that compete in a trial all lie within this scope.
  enum Scope Scope = Scope::Device;
  /// Whether it returns the old value.
  bool Returns = true;
  /// Whether all threads of a block use one address.
  bool Uniform = false;
  /// Whether a neighbour may be a NaN, whose bits a packed add does not keep.
  bool NaNNeighbours = true;
  /// Where the hardware and the compiler's flags allow denormals to be flushed to zero.
  Flush MayFlush = Flush::Nowhere;

  auto operator<=>(const Subject &) const = default;
};

/// The memory of one trial. Elements start at `FirstElement`, with guard bytes on both sides.
constexpr unsigned ArenaBytes = 64, FirstElement = 16;
using Arena = std::array<uint8_t, ArenaBytes>;

/// What one thread does.
struct Call {
  unsigned Offset = FirstElement;
  Bits Operand = 0, Expected = 0;
};

struct Trial {
  Arena Memory = {};
  llvm::SmallVector<Call, 1> Calls;
  /// How many of the threads share a wave; a power of two, or `FullWaves`.
  unsigned LanesPerWave = 1;
  /// Whether the threads take the highest lanes of their wave, so that lane 0 is inactive.
  bool Late = false;
  bool InShared = false;

  static constexpr unsigned FullWaves = 64;
  /// Up to this many threads, every order is tried. Larger trials are for a GPU alone.
  static constexpr unsigned MaxSmall = 6;
  bool isCrowd() const { return Calls.size() > MaxSmall; }
};

/// The trials come simplest first, so the first that fails is the easiest to understand. The same
/// seed gives the same trials.
std::vector<Trial> makeTrials(const Subject &S, uint64_t Seed);

} // namespace atomcheck::runtime
