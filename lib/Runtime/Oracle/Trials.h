// What is under test, and the trials that it is put through on the CPU and on a GPU alike.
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
  /// No trial sets threads against each other that lie further apart.
  enum Scope Scope = Scope::Device;
  /// Whether it yields the old value.
  bool Returns = true;
  /// Whether all threads of a block use one address.
  bool Uniform = false;
  /// Whether a neighbour may be a NaN, whose bits a packed add does not keep.
  bool NaNNeighbours = true;
  /// The most flushing that the hardware and the flags account for.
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
  /// Whether they take the last lanes that they can, and so leave lane 0 out.
  bool Late = false;
  bool InShared = false;

  static constexpr unsigned FullWaves = 64;
  /// Up to this many threads, every order is tried. Larger trials are for a GPU alone.
  static constexpr unsigned MaxSmall = 6;
  bool isCrowd() const { return Calls.size() > MaxSmall; }
};

/// Simplest first, so that the first to fail is the one to show. The same for the same seed.
std::vector<Trial> makeTrials(const Subject &S, uint64_t Seed);

} // namespace atomcheck::runtime
