// Decides whether an atomic behaved atomically in one trial.
//
// It did if making the trial's calls one after another, in some order, gives the same memory and
// the same returned values. Say that memory holds 1, one thread adds 5 and another adds 9:
//
//   memory 15, returned 1 and 6    accepted: the first thread went first
//   memory 15, returned 10 and 1   accepted: the second thread went first
//   memory 10, returned 1 and 1    no order gives this, so an update was lost
#pragma once

#include "Runtime/Oracle/RunReport.h"
#include "Runtime/Oracle/Trials.h"

namespace atomcheck::runtime {

/// What a trial left behind: its arena, and each call's result, packed.
struct Observed {
  const uint8_t *Memory, *Results;
};

/// One access to memory that threads share. Only a run on the CPU records these.
struct Event {
  unsigned Thread = 0;
  Op Operation = Op::Load;
  /// Empty for the arena, else a variable's name.
  llvm::StringRef Object;
  int64_t Offset = 0;
  unsigned Bytes = 0;
  Bits Before = 0, After = 0, Operand = 0, Expected = 0;
  llvm::StringRef Where;
  /// The access was misaligned or out of bounds, and did not happen.
  bool Faulted = false;
};

/// One component of one element, with the calls that work on it.
struct History {
  struct Step {
    Bits Operand, Expected, Returned;
  };
  unsigned Offset = 0;
  Bits Initial = 0, Final = 0;
  llvm::SmallVector<Step, Trial::MaxSmall> Steps;

  /// Whether some order of the steps leads from `Initial` to `Final`, and if `WithResults` also
  /// gives each step the value that it returned.
  bool fits(const Semantics &M, bool WithResults) const;
};

/// Judges all trials of one subject. A subject may follow any `Rule` for NaNs, zeros and denormals,
/// but it must follow the same one in every trial.
class Oracle {
public:
  explicit Oracle(const Subject &S);

  /// Whether the outcome fits a rule that has held so far. If so, the rules that it contradicts are
  /// dropped.
  bool accepts(const Trial &T, Observed O);
  /// Whether a rule fits that earlier trials have ruled out.
  bool fitsDroppedRule(const Trial &T, Observed O) const { return fitting(T, O, ~Remaining); }
  /// Names the fault in an outcome that was not accepted.
  Failure diagnose(const Trial &T, Observed O, llvm::ArrayRef<Event> Trace = {}) const;
  /// The strictest rule that has held so far, in words.
  std::string rule() const;

private:
  /// Bit `I` stands for `Rules[I]`.
  using RuleSet = uint32_t;

  RuleSet fitting(const Trial &T, Observed O, RuleSet Among) const;
  Semantics semantics(unsigned RuleIndex, const Trial &T) const;
  llvm::SmallVector<History, 2> histories(const Trial &T, Observed O) const;
  /// The first byte outside the trial's elements that has changed.
  std::optional<unsigned> damagedByte(const Trial &T, Observed O) const;

  Subject S;
  llvm::SmallVector<Rule, 2> Rules;
  RuleSet Remaining;
};

/// The trial's values, who ran when, and the outcome if there was one.
std::string printTrial(const Subject &S, const Trial &T, std::optional<Observed> O,
                       llvm::ArrayRef<Event> Trace = {});

} // namespace atomcheck::runtime
