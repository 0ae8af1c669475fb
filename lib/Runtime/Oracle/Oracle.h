// Decides whether the outcome of a trial fits some serial order of its calls.
#pragma once

#include "Runtime/Oracle/RunReport.h"
#include "Runtime/Oracle/Trials.h"

namespace atomcheck::runtime {

/// What a trial left behind: its arena, and each call's result, packed.
struct Observed {
  const uint8_t *Memory, *Results;
};

/// One access to memory that threads share. Only the CPU sees these.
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

  bool fits(const Semantics &M, bool WithResults) const;
};

/// Judges all trials of one subject, and holds it to one rule throughout.
class Oracle {
public:
  explicit Oracle(const Subject &S);

  /// If so, the rules that the outcome contradicts are dropped.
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
