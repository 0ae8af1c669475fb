// Reads an AMD code object, linked or not.
#pragma once

#include "Reader/AmdDecoder.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace atomcheck {

/// Takes a function's name and bytes.
using FunctionFilter = llvm::function_ref<bool(llvm::StringRef, llvm::StringRef)>;

/// Calls `Visit` for each function that `Wanted` accepts. The function, and its `Locate`, last for
/// that call only.
llvm::Error readAmdObject(llvm::StringRef Bytes, const Target &T, FunctionFilter Wanted,
                          llvm::function_ref<void(const Function &)> Visit);
/// The same with a decoder that other objects have warmed.
llvm::Error readAmdObject(llvm::StringRef Bytes, AmdDecoder &Decoder, FunctionFilter Wanted,
                          llvm::function_ref<void(const Function &)> Visit);

} // namespace atomcheck
