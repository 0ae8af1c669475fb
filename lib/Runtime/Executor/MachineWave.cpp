// Brings the lanes of a wave together, and exchanges values between them.
#include "Runtime/Executor/Machine.h"

#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace atomcheck::runtime {

bool Machine::releaseLanes(ThreadSet Running) {
  auto Ids = seq<unsigned>(Now.Threads.size());
  auto Waits = [&](unsigned Id) { return Now.Threads[Id].Phase == Phase::AtWave; };
  for (unsigned Id : Ids) {
    if (!Waits(Id))
      continue;
    const Instr &I = next(Id);
    bool HasMask = I.C != AllLanes, Blocked = false;
    ThreadSet Group = 0;
    Bits Lanes = 0;
    for (unsigned Other : Ids) {
      if (wave(Other) != wave(Id))
        continue;
      const Instr &Its = next(Other);
      // Lanes with a mask meet at any instruction of one kind. The others meet at one position,
      // the lowest, once no lane of the wave can run.
      if (Waits(Other) && (HasMask ? Its.C != AllLanes && Its.Aux == I.Aux &&
                                         registers(Other)[Its.C] == registers(Id)[I.C]
                                   : &Its == &I)) {
        Group |= 1U << Other;
        Lanes |= Bits(1) << lane(Other);
      }
      Blocked |= Running >> Other & 1 || (Waits(Other) && Its.C == AllLanes && &Its < &I);
    }
    if (HasMask ? Lanes != registers(Id)[I.C] : Blocked)
      continue;
    exchange(Group);
    return true;
  }
  return false;
}

void Machine::exchange(ThreadSet Group) {
  // A lane that takes no part yields a value that no test would take for right.
  constexpr Bits Absent = ones(128) / 0xff * 0xcd;
  SmallVector<unsigned, Trial::MaxSmall> Members;
  for (unsigned Id : seq<unsigned>(Now.Threads.size()))
    if (Group >> Id & 1)
      Members.push_back(Id);

  for (unsigned Id : Members) {
    const Instr &I = next(Id);
    Bits *Own = registers(Id), Result = WaveOp(I.Aux) == WaveOp::Read ? Absent : 0;
    for (unsigned Other : Members) {
      Bits Value = registers(Other)[next(Other).A];
      bool IsFirst = Other == Members.front();
      switch (WaveOp(I.Aux)) {
      case WaveOp::Ballot:
        Result |= Bits(Value != 0) << lane(Other);
        break;
      case WaveOp::Match:
        Result |= Bits(Value == Own[I.A]) << lane(Other);
        break;
      case WaveOp::Read:
        Result = Own[I.B] % P.WaveSize == lane(Other) ? Value : Result;
        break;
      case WaveOp::ReadFirst:
        Result = IsFirst ? Value : Result;
        break;
      case WaveOp::Reduce:
        Result = IsFirst ? Value : Semantics{I.Reduces, I.Ty}.apply(Result, Value);
        break;
      case WaveOp::Rejoin:
        break;
      }
    }
    Own[I.Dst] = Result & ones(I.Ty.Width);
  }
  for (unsigned Id : Members) {
    ++Now.Threads[Id].Pc;
    advance(Id, false);
  }
}

} // namespace atomcheck::runtime
