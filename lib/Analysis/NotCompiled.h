// Finds the atomics that the source has and the compiled code does not.
#pragma once

#include "Analysis/SourceText.h"
#include "Model/Report.h"

namespace atomcheck {

/// The report holds one input for one target. `Read` are the files that the compiler read for it.
void noteNotCompiled(Report &R, const std::string &Input, llvm::ArrayRef<std::string> Read,
                     const std::string &Arch, SourceText &Text);

} // namespace atomcheck
