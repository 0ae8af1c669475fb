// Reads an AMD code object, linked or not.
#pragma once

#include "Model/Target.h"
#include "Reader/Code.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace atomcheck {

/// Calls `Visit` for each function that `Wanted` accepts, by name and bytes. The function, and its
/// `Locate`, last for that call only.
llvm::Error readAmdObject(llvm::StringRef Bytes, const Target &T,
                          llvm::function_ref<bool(llvm::StringRef, llvm::StringRef)> Wanted,
                          llvm::function_ref<void(const Function &)> Visit);

} // namespace atomcheck
