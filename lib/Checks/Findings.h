// Faults and hazards that a site shows. docs/rules.md describes each rule.
#pragma once

#include "Model/Report.h"
#include "Verdict/Decide.h"

namespace atomcheck {

/// A finding at the site's own line.
Finding findingAt(const Site &S, llvm::StringRef Rule, const llvm::Twine &Message);

void addFindings(const Verdict &V, const Target &T, std::vector<Finding> &Into);

/// Warns if the machine code gives less than the source asked for. Release 0 is nvcc.
void addWeakness(const Site &S, const Target &T, unsigned ClangMajor, std::vector<Finding> &Into);

} // namespace atomcheck
