// Checks and performs one access to memory.
#include "Runtime/Executor/Machine.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace atomcheck::runtime {

const Region *Machine::regionOf(Bits Address) const {
  size_t Index = uint32_t(Address) >> Region::OffsetBits;
  if (Index >= P.Regions.size() ||
      Region::address(Index, P.Regions[Index].Memory) >> 32 != Address >> 32)
    return nullptr;
  return &P.Regions[Index];
}

uint8_t *Machine::check(unsigned Id, const Instr &I, const Region *R, int64_t Offset) {
  int64_t Bytes = I.Ty.bytes();
  auto Fail = [&](Fault Kind, const Twine &Reason) {
    stop(Kind, "the " + Twine(Bytes) + "-byte " + name(Op(I.Aux)) + " " + Reason);
    return nullptr;
  };
  if (!R || (I.Memory != Space::Generic && I.Memory != R->Memory))
    return Fail(Fault::OutOfBounds,
                "is at an address in no object" +
                    (I.Memory == Space::Generic ? "" : " of " + name(I.Memory).str() + " memory"));
  if (Offset & (I.Align - 1))
    return Fail(Fault::Misaligned, "is at an address " + Twine(Offset & (I.Align - 1)) +
                                       " past a multiple of " + Twine(unsigned(I.Align)));
  size_t Index = R - P.Regions.data();
  const Placement &Place = Places[Index];
  if (Index == Arenas || Index == SharedArena) {
    // A thread owns its element, and may touch the rest of a word that the element lies in.
    int64_t First = Current->Calls[Id].Offset;
    if (Offset < int64_t(alignDown(First, 4)) ||
        Offset + Bytes > int64_t(alignTo(First + Ty.bytes(), 4)) ||
        (Index == SharedArena) != Current->InShared)
      return Fail(Fault::OutOfBounds, "reaches outside the element and its aligned word");
  } else if (Offset < 0 || Offset + Bytes > int64_t(Place.Size)) {
    return Fail(Fault::OutOfBounds, "reaches outside " + R->Name);
  }
  return &Now.Memory[Place.Start + (R->Memory == Space::Private ? Id * Place.Size : 0) + Offset];
}

void Machine::access(unsigned Id, const Instr &I, const Region *R) {
  Bits *Registers = registers(Id);
  int64_t Offset = int64_t(Registers[I.A] & ones(Region::OffsetBits)) - Region::Origin;
  uint8_t *At = check(Id, I, R, Offset);
  auto Does = Op(I.Aux);
  unsigned Bytes = I.Ty.bytes();
  Bits Old = 0, New = 0, Operand = Registers[I.B], Expected = Registers[I.C];
  if (At) {
    Old = readBits(At, Bytes);
    Semantics M{Does, I.Ty.component(), I.NaNs, true,
                I.Flushes > (R->Memory == Space::Global ? Flush::Nowhere : Flush::InGlobal)};
    for (unsigned Lane = 0; Lane < I.Ty.Lanes; ++Lane)
      New |= I.Ty.inLane(M.apply(I.Ty.lane(Old, Lane), I.Ty.lane(Operand, Lane), Expected), Lane);
    Registers[I.Dst] = Old;
    if (New != Old) {
      writeBits(At, Bytes, New);
      Now.Version += R->Contended;
    }
  }
  if (Trace && (!At || R->Contended))
    Trace->push_back({Id, Does, R ? StringRef(R->Name) : "no object", Offset, Bytes, Old, New,
                      Operand, Expected, P.Texts[P.Where[Now.Threads[Id].Pc]], !At});
}

} // namespace atomcheck::runtime
