// Finds a word-sized CAS on the address of a narrower element.
#pragma once

#include "Checks/Findings.h"

namespace atomcheck {

/// Finds none if the IR is too new for the LLVM that we link.
void findMisalignment(llvm::ArrayRef<Verdict> Sites, llvm::StringRef IR,
                      std::vector<Finding> &Into);

} // namespace atomcheck
