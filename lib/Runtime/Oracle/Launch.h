// Packs trials into the arguments of a test kernel, so that one launch runs many of them.
//
// Each block works on one trial. Harness.cpp writes the kernel that reads these buffers.
#pragma once

#include "Runtime/Oracle/Trials.h"

namespace atomcheck::runtime {

constexpr unsigned BlockThreads = 256;

/// The kernel's pointer parameters, in order. The number of bytes of shared memory to copy in and
/// out follows them.
enum Buffer : uint8_t { Arenas, Blocks, Offsets, Operands, Expectations, Results, BufferCount };

/// Which threads of a block make calls. A *seat* is the place of one call: with `First` 0 and
/// `Shift` 5, seats 0, 1 and 2 are threads 0, 32 and 64.
struct Seating {
  uint8_t First = 0, Shift = 0;

  static Seating of(const Trial &T, unsigned WaveSize);
  unsigned thread(unsigned Seat) const { return First + (Seat << Shift); }
};

/// What one block does: the thread in seat `I` makes call `First + I`, for each `I < Count`.
struct BlockRecord {
  uint32_t Arena, First, Count;
  Seating Seats;
  uint16_t InShared;
};

struct Launch {
  std::array<std::vector<uint8_t>, BufferCount> Buffers;

  /// Appends the trial, with an arena of its own and room for its results.
  void add(const Trial &T, Shape Ty, unsigned WaveSize);
  /// Adds blocks that make the calls on the arena at that offset.
  void addCalls(llvm::ArrayRef<Call> Calls, Shape Ty, uint32_t Arena, Seating Seats, bool InShared);
  unsigned blocks() const { return Buffers[Blocks].size() / sizeof(BlockRecord); }
};

} // namespace atomcheck::runtime
