// The arguments of a test kernel. Harness.cpp writes the kernel that reads them.
#pragma once

#include "Runtime/Oracle/Trials.h"

namespace atomcheck::runtime {

constexpr unsigned BlockThreads = 256;

/// The kernel's pointer parameters, in order. The number of bytes of shared memory to copy in and
/// out follows them.
enum Buffer : uint8_t { Arenas, Blocks, Offsets, Operands, Expectations, Results, BufferCount };

/// Which threads of a block make calls.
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

  /// Gives the trial the next arena and the next results.
  void add(const Trial &T, Shape Ty, unsigned WaveSize);
  /// Adds blocks that make the calls on the arena at that offset.
  void addCalls(llvm::ArrayRef<Call> Calls, Shape Ty, uint32_t Arena, Seating Seats, bool InShared);
  unsigned blocks() const { return Buffers[Blocks].size() / sizeof(BlockRecord); }
};

} // namespace atomcheck::runtime
