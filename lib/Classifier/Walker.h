// Follows one thread from a compare-and-swap, with symbolic values, along each way that it can go.
//
// The CAS is told to fail, or to succeed. Where a branch depends on anything else that is not
// known, the walk forks, and each path remembers what it assumed. AMD's masks need no rules of
// their own: the thread is taken to be the whole wave, so EXEC is just one more condition.
#pragma once

#include "Classifier/Flow.h"
#include "Classifier/Value.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace atomcheck {

/// The operands of a CAS that is about to run.
struct Attempt {
  unsigned Index = 0;
  const Value *Address = nullptr;
  Values Expected, Desired;

  /// The same for two attempts that compute their new value from the old in the same way.
  uint64_t form() const { return formOf(Desired, Expected); }
};

/// What a thread did since an attempt.
struct Round {
  Attempt From;
  /// 0 on the way to the first attempt.
  unsigned Number = 0;
  /// Tells this round's reads of the attempt's address from those of any other.
  uint64_t ReloadTag = 0;
  /// What the attempt returned, and what those reads gave.
  Values Seen;
  /// The conditions on the value seen that decided its way, and what each was.
  llvm::SmallMapVector<const Value *, bool, 4> Tests;
  /// Reads of other addresses that no store on the path explains.
  Values Loads;
  /// The conditional branches that it met, with how often, by index and caller.
  llvm::SmallMapVector<std::pair<unsigned, unsigned>, unsigned, 4> Branches;
  /// The lowest and highest instruction that it ran in the attempt's function.
  unsigned First = 0, Last = 0;
  bool StoredSeenValue = false, PassedCas = false;
  /// It found a constant at the attempt's address, and read that address again.
  bool Waited = false;
};

struct Path {
  /// The instruction to run next.
  unsigned Next = 0;
  llvm::DenseMap<Reg, const Value *> Registers;
  /// What it stored, and in which address space, by address.
  llvm::DenseMap<const Value *, std::pair<const Value *, Space>> Memory;
  /// The conditions whose truth was assumed.
  llvm::SmallDenseMap<const Value *, bool, 8> Facts;
  Indices ReturnTo;
  Round Current;
  /// The path as it was just before the current attempt.
  std::shared_ptr<const Path> BeforeAttempt;
};

class Walker {
public:
  /// What to do with a path.
  enum class Next : uint8_t {
    /// Run its instruction, a CAS like any other.
    PassThrough,
    /// Let its CAS fail, and begin a new round.
    FailAgain,
    DropPath,
    Finish,
  };
  enum class End : uint8_t {
    Finished,
    AllPathsTried,
    /// There were too many, and some were left out.
    SomePathsTried,
  };

  /// Walks begin at that instruction: a CAS, or a call of its function. What the registers hold
  /// there is traced back on demand.
  Walker(Flow &Graph, ValuePool &Pool, unsigned Start) : Graph(Graph), Pool(Pool), Start(Start) {}

  /// A thread that is about to run it.
  Path firstPath();
  /// Runs the CAS that the path has come to. Walks with one `Variant` see the same values if they
  /// read its address again.
  void attempt(Path &P, bool Succeeds, unsigned Variant = 0);

  /// `OnStep` is asked before each instruction, and at the end of the code, where `Next` is the
  /// size of the graph. `OnCas` is asked at a CAS that is about to run.
  End walk(Path From, llvm::function_ref<Next(const Path &)> OnStep,
           llvm::function_ref<Next(const Path &, const Attempt &)> OnCas);

  /// The address of that instruction, from what can be traced back.
  const Value *addressAt(unsigned Index);

private:
  class Evaluator;

  /// What the register holds before that instruction, whichever way the thread came.
  const Value *trace(unsigned Index, Reg R, unsigned Depth);
  Attempt operandsOf(Path &P);
  struct Outcome {
    /// A condition that must be assumed before the instruction can run.
    const Value *Open = nullptr;
    /// Its guard holds, and does so without any assumption.
    bool IsTaken = true, IsCertain = true;
  };
  Outcome run(Path &P);
  void access(Path &P, Evaluator &In);
  /// Where the path goes after its instruction has run.
  Indices successors(Path &P, Outcome Ran);

  Flow &Graph;
  ValuePool &Pool;
  unsigned Start;
  llvm::DenseMap<std::pair<unsigned, Reg>, const Value *> Traced;
};

} // namespace atomcheck
