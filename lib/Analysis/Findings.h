// Faults and hazards that a site shows. docs/rules.md describes each rule.
#pragma once

#include "Analysis/Verdict.h"
#include "Model/Report.h"

namespace atomcheck {

/// A finding at the site's own line.
Finding findingAt(const Site &S, llvm::StringRef Rule, const llvm::Twine &Message);

void addFindings(const Judged &J, const Target &T, std::vector<Finding> &Into);

} // namespace atomcheck
