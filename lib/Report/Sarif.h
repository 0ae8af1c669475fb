// Reports as SARIF 2.1.0, which code review systems show beside the source.
#pragma once

#include "Model/Report.h"
#include "llvm/Support/raw_ostream.h"

namespace atomcheck {

/// The results are the findings, and the sites that loop or have no verdict.
void printSarif(const Report &R, llvm::raw_ostream &OS);

} // namespace atomcheck
