// Steps the threads of one trial through a program, one access to shared state at a time.
#pragma once

#include "Runtime/Executor/Program.h"
#include "Runtime/Oracle/Oracle.h"
#include "llvm/ADT/Twine.h"

namespace atomcheck::runtime {

/// Bit `I` stands for thread `I`.
using ThreadSet = unsigned;

class Machine {
public:
  /// A schedule that takes more accesses, or more instructions between two of them, is a hang.
  static constexpr unsigned MostAccesses = 10000, MostInstructions = 1 << 22;

  Machine(const Program &P, Shape Ty) : P(P), Ty(Ty) {}

  /// Runs each thread up to its first access, which is where `restart` goes back to.
  void load(const Trial &T);
  void restart() { Now = Start; }

  /// The threads that may go next. None when all have ended, or the schedule was stopped.
  ThreadSet ready();
  /// Lets the thread make its access and run up to its next.
  void step(unsigned Thread);

  Observed observed() const;
  /// What cut the schedule short: a fault, or else something that cannot be executed.
  struct Stop {
    std::optional<Fault> Kind;
    std::string Message;
  };
  const std::optional<Stop> &stopped() const { return Now.Stopped; }

  /// Where accesses are recorded, if anywhere.
  std::vector<Event> *Trace = nullptr;

private:
  enum class Phase : uint8_t { AtAccess, AtWave, Ended };
  struct Thread {
    unsigned Pc = 0;
    enum Phase Phase = Phase::AtAccess;
    /// How often it has come round a loop since memory last changed.
    unsigned Spins = 0, LastPc = 0, LastVersion = 0;
  };
  struct State {
    llvm::SmallVector<Thread, Trial::MaxSmall> Threads;
    std::vector<Bits> Registers;
    std::vector<uint8_t> Memory;
    /// Counts the accesses that changed memory.
    unsigned Version = 1, Accesses = 0;
    std::optional<Stop> Stopped;
  };
  /// Where a region lies in `State::Memory`. A private one has a copy for each thread.
  struct Placement {
    size_t Start, Size;
  };

  Bits *registers(unsigned Id) { return &Now.Registers[Id * P.Registers.size()]; }
  const Instr &next(unsigned Id) const { return P.Instrs[Now.Threads[Id].Pc]; }
  void stop(std::optional<Fault> Kind, const llvm::Twine &Message);
  void advance(unsigned Id, bool MayAccess);
  bool isSpinning(const Thread &T) const { return T.Spins >= 2 && T.LastVersion == Now.Version; }

  // MachineMemory.cpp
  /// Null for an address in no object.
  const Region *regionOf(Bits Address) const;
  void access(unsigned Id, const Instr &I, const Region *R);
  /// The bytes for an access, or null after a fault.
  uint8_t *check(unsigned Id, const Instr &I, const Region *R, int64_t Offset);

  // MachineWave.cpp
  /// Lets one group of waiting lanes go on. `Running` are the threads that they might wait for.
  bool releaseLanes(ThreadSet Running);
  void exchange(ThreadSet Group);
  unsigned lane(unsigned Id) const { return Seats.thread(Id) % P.WaveSize; }
  unsigned wave(unsigned Id) const { return Seats.thread(Id) / P.WaveSize; }

  const Program &P;
  Shape Ty;
  const Trial *Current = nullptr;
  Seating Seats;
  std::vector<Placement> Places;
  State Start, Now;
};

} // namespace atomcheck::runtime
