// Sets a trial up, runs instructions, and tells which threads may go next.
#include "Runtime/Executor/Machine.h"

using namespace llvm;

namespace atomcheck::runtime {

void Machine::load(const Trial &T) {
  Current = &T;
  Seats = Seating::of(T, P.WaveSize);
  Launch L;
  L.add(T, Ty, P.WaveSize);
  unsigned Count = T.Calls.size();
  Now = {};
  Places.clear();
  for (auto [Index, R] : enumerate(P.Regions)) {
    const std::vector<uint8_t> &Bytes = Index < BufferCount    ? L.Buffers[Index]
                                        : Index == SharedArena ? L.Buffers[Arenas]
                                                               : R.Bytes;
    Places.push_back({Now.Memory.size(), Bytes.size()});
    for (unsigned Copies = R.Memory == Space::Private ? Count : 1; Copies; --Copies)
      append_range(Now.Memory, Bytes);
  }
  Now.Threads.resize(Count);
  for (unsigned Id = 0; Id < Count; ++Id) {
    append_range(Now.Registers, P.Registers);
    registers(Id)[ThreadId] = Seats.thread(Id);
    registers(Id)[LaneId] = lane(Id);
  }
  for (unsigned Id = 0; Id < Count; ++Id)
    advance(Id, false);
  Start = Now;
}

Observed Machine::observed() const {
  return {&Now.Memory[Places[Current->InShared ? SharedArena : unsigned(Arenas)].Start],
          &Now.Memory[Places[Results].Start]};
}

void Machine::stop(std::optional<Fault> Kind, const Twine &Message) {
  if (!Now.Stopped)
    Now.Stopped = Stop{Kind, Message.str()};
}

void Machine::advance(unsigned Id, bool MayAccess) {
  Thread &T = Now.Threads[Id];
  Bits *R = registers(Id);
  auto Position = [&] {
    const std::string &Where = P.Texts[P.Where[T.Pc]];
    return Where.empty() ? "" : " at " + Where;
  };
  for (unsigned Budget = MostInstructions; Budget; --Budget) {
    const Instr &I = P.Instrs[T.Pc];
    switch (I.Does) {
    case Code::Jump:
      T.Pc = I.Dst;
      continue;
    case Code::JumpIf:
      T.Pc = R[I.A] ? I.Dst : T.Pc + 1;
      continue;
    case Code::Locate: {
      const Region *Object = regionOf(R[I.A]);
      R[I.Dst] = Object && Object->Memory == I.Memory;
      break;
    }
    case Code::Access: {
      const Region *Object = regionOf(R[I.A]);
      if ((!Object || Object->Contended) && !std::exchange(MayAccess, false)) {
        T.Phase = Phase::AtAccess;
        return;
      }
      access(Id, I, Object);
      if (Now.Stopped)
        return;
      break;
    }
    case Code::Wave:
      if (!P.UsesWaves)
        break;
      T.Phase = Phase::AtWave;
      return;
    case Code::Stop:
      T.Phase = Phase::Ended;
      if (Halt(I.Aux) == Halt::Trap)
        stop(Fault::Trap, P.Texts[I.Dst] + Position());
      if (Halt(I.Aux) == Halt::Unsupported)
        stop(std::nullopt, P.Texts[I.Dst]);
      return;
    default:
      R[I.Dst] = evaluate(I, R[I.A], R[I.B], R[I.C]);
    }
    ++T.Pc;
  }
  stop(Fault::Hang, "thread " + Twine(Id) + " loops without touching memory" + Position());
}

void Machine::step(unsigned Id) {
  Thread &T = Now.Threads[Id];
  T.Spins = T.LastVersion != Now.Version ? 0 : T.Spins + (T.Pc <= T.LastPc);
  T.LastVersion = Now.Version;
  T.LastPc = T.Pc;
  advance(Id, true);
  if (++Now.Accesses == MostAccesses)
    stop(Fault::Hang, "thread " + Twine(Id) + " has not ended after " + Twine(MostAccesses) +
                          " accesses to memory");
}

ThreadSet Machine::ready() {
  for (unsigned Rounds = MostInstructions / 16; Rounds && !Now.Stopped; --Rounds) {
    ThreadSet Busy = 0, Spinning = 0, Waiting = 0;
    for (auto [Id, T] : enumerate(Now.Threads))
      if (T.Phase != Phase::Ended)
        (T.Phase == Phase::AtWave ? Waiting : isSpinning(T) ? Spinning : Busy) |= 1U << Id;
    // Lanes wait for the rest of their wave, but not for one that in turn waits for them.
    if (Waiting && (releaseLanes(Busy | Spinning) || (!Busy && Spinning && releaseLanes(0))))
      continue;
    if (Busy)
      return Busy;
    if (Waiting && !Spinning)
      stop(Fault::Hang, "a lane waits for lanes in its mask that never join it");
    // Until memory changes, the order in which threads spin makes no difference.
    std::optional<unsigned> Least;
    for (auto [Id, T] : enumerate(Now.Threads))
      if (Spinning >> Id & 1 && (!Least || T.Spins < Now.Threads[*Least].Spins))
        Least = Id;
    return Least ? 1U << *Least : 0;
  }
  stop(Fault::Hang, "lanes loop without touching memory");
  return 0;
}

} // namespace atomcheck::runtime
