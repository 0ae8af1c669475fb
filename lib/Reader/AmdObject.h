// Reads an AMD code object, linked or not.
#pragma once

#include "Reader/AmdDecoder.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace atomcheck {

/// Takes a function's name and bytes.
using FunctionFilter = llvm::function_ref<bool(llvm::StringRef, llvm::StringRef)>;

/// Calls `Visit` with the functions that `Wanted` accepts, which last for that call only. They come
/// one at a time, unless a CAS may be retried across a call: then every function that takes part in
/// a call comes at once, wanted or not, in the order of their addresses.
llvm::Error readAmdObject(llvm::StringRef Bytes, AmdDecoder &Decoder, FunctionFilter Wanted,
                          llvm::function_ref<void(llvm::ArrayRef<Function>)> Visit);

} // namespace atomcheck
