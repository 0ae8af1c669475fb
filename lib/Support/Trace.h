// Lets a maintainer see why a site got its verdict: `ATOMCHECK_TRACE=classifier,verdict`.
//
// LLVM_DEBUG would need an LLVM that was built with assertions, and distributions ship none.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace atomcheck {

/// Prints the line to standard error, if the variable names the topic.
void trace(llvm::StringRef Topic, llvm::function_ref<std::string()> Line);

} // namespace atomcheck
