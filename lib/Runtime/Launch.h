// The arguments of a test kernel. Harness.cpp writes the kernel that reads them.
#pragma once

#include "Runtime/Trials.h"

namespace atomcheck::runtime {

constexpr unsigned BlockThreads = 256;

/// The kernel's pointer parameters, in order. The number of bytes of shared memory to copy in and
/// out follows them.
enum Buffer : uint8_t { Arenas, Blocks, Offsets, Operands, Expectations, Results, BufferCount };

/// What one block does: thread `I << Shift` makes call `First + I`, for each `I < Count`.
struct BlockRecord {
  uint32_t Arena, First, Count;
  uint16_t Shift, InShared;
};

struct Launch {
  std::array<std::vector<uint8_t>, BufferCount> Buffers;

  /// Gives the trial the next arena and the next results.
  void add(const Trial &T, Shape Ty, unsigned WaveSize);
  /// Adds blocks that make the calls on the arena at that offset.
  void addCalls(llvm::ArrayRef<Call> Calls, Shape Ty, uint32_t Arena, unsigned Shift,
                bool InShared);
  unsigned blocks() const { return Buffers[Blocks].size() / sizeof(BlockRecord); }
};

/// How far apart the trial's threads lie in their block, as a power of two.
unsigned threadShift(const Trial &T, unsigned WaveSize);

} // namespace atomcheck::runtime
