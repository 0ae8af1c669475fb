// Decides what in a report fails `inspect`.
#pragma once

#include "Model/Report.h"
#include "llvm/Support/Error.h"

namespace atomcheck {

struct Gate {
  Set<Lowering> Lowerings;
  std::vector<std::string> Rules;

  /// Each word is a lowering, a rule that gives warnings, or `warning` for all such rules.
  static llvm::Expected<Gate> parse(llvm::ArrayRef<std::string> Words);

  /// Turns what the gate objects to into errors, unless the baseline has it too. Errors from an
  /// earlier gate, in a report that was saved, are taken back first.
  void apply(Report &R, const Report &Baseline) const;
};

} // namespace atomcheck
