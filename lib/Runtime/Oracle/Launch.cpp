// Packs trials into the buffers that a test kernel reads.
#include "Runtime/Oracle/Launch.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace atomcheck::runtime {

template <class T>
static void append(std::vector<uint8_t> &To, const T &Value, size_t Bytes = sizeof(T)) {
  const auto *First = reinterpret_cast<const uint8_t *>(&Value);
  To.insert(To.end(), First, First + Bytes);
}

Seating Seating::of(const Trial &T, unsigned WaveSize) {
  unsigned Spacing = WaveSize / std::min(WaveSize, T.LanesPerWave);
  unsigned Last = Spacing > 1 ? Spacing - 1 : WaveSize - T.Calls.size();
  return {uint8_t(T.Late ? Last : 0), uint8_t(Log2_32(Spacing))};
}

void Launch::add(const Trial &T, Shape Ty, unsigned WaveSize) {
  addCalls(T.Calls, Ty, Buffers[Arenas].size(), Seating::of(T, WaveSize), T.InShared);
  append(Buffers[Arenas], T.Memory);
}

void Launch::addCalls(ArrayRef<Call> Calls, Shape Ty, uint32_t Arena, Seating Seats,
                      bool InShared) {
  uint32_t First = Buffers[Offsets].size() / sizeof(uint32_t);
  for (uint32_t Done = 0, PerBlock = BlockThreads >> Seats.Shift; Done < Calls.size();
       Done += PerBlock)
    append(Buffers[Blocks],
           BlockRecord{Arena, First + Done, std::min<uint32_t>(PerBlock, Calls.size() - Done),
                       Seats, InShared});
  for (const Call &C : Calls) {
    append(Buffers[Offsets], uint32_t(C.Offset));
    append(Buffers[Operands], C.Operand, Ty.bytes());
    append(Buffers[Expectations], C.Expected, Ty.bytes());
  }
  // A kernel that never stores its result must not pass on what was there before.
  Buffers[Results].resize(Buffers[Operands].size(), 0xdb);
}

} // namespace atomcheck::runtime
