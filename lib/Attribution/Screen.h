// Tells from the front end's IR whether the rest of a compile is worth running.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace atomcheck {

/// Errs only towards true.
bool mayHoldAtomics(llvm::StringRef IR);

} // namespace atomcheck
