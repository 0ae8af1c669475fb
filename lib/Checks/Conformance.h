// Holds the cells of a matrix against the rules.
#pragma once

#include "Catalogue/Catalogue.h"
#include "Model/Report.h"
#include "Verdict/Rules.h"

namespace atomcheck {

/// From the case's flags and the release's documented defaults. Release 0 is nvcc.
Expectation expectationFor(const Case &C, const Target &T, unsigned ClangMajor);

/// Adds one finding for each kind of disagreement. A fault that the reference release or an older
/// one is known to have is a note, unless `Strict`.
void checkConformance(Report &R, unsigned ClangMajor, bool Strict);

} // namespace atomcheck
