// The one list of rules that a finding can name. docs/rules.md has an entry for each.
#pragma once

#include "Model/Report.h"

namespace atomcheck {

struct FindingRule {
  llvm::StringLiteral Name;
  /// An error fails the run. A warning does where a gate asks for it, and a note never.
  Severity Level;
  llvm::StringLiteral Summary;
  /// Reported for its first site only.
  bool Once = false;
};

llvm::ArrayRef<FindingRule> findingRules();
const FindingRule *findFindingRule(llvm::StringRef Name);

} // namespace atomcheck
