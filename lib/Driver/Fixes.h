// Finds the flags that remove a loop, by compiling with each and looking.
#pragma once

#include "Driver/Analyse.h"

namespace atomcheck {

llvm::Error searchFixes(std::vector<Verdict> &Sites, const Compiler &C, const CompileJob &Job,
                        unsigned Threads);
/// Gives each loop of a matrix the flags under which the same case is native.
void readFixesOffMatrix(std::vector<Site> &Cells);

} // namespace atomcheck
