// Reads the containers in which Clang packs device code.
#pragma once

#include "Reader/Image.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace atomcheck {

constexpr llvm::StringLiteral BundleMagic = "__CLANG_OFFLOAD_BUNDLE__";
constexpr llvm::StringLiteral CompressedBundleMagic = "CCOB";
constexpr llvm::StringLiteral OffloadBinaryMagic = "\x10\xFF\x10\xAD";

/// Takes the bytes of an entry, and its target if the container names one.
using EntryVisitor = llvm::function_ref<llvm::Error(llvm::StringRef, llvm::StringRef)>;

// Each reads the container at the start of `Bytes`, and returns its size.

llvm::Expected<uint64_t> readBundle(llvm::StringRef Bytes, EntryVisitor Visit);
llvm::Expected<uint64_t> readCompressedBundle(llvm::StringRef Bytes, Images &Into);
/// What `--offload-new-driver` puts into an object.
llvm::Expected<uint64_t> readOffloadBinary(llvm::StringRef Bytes, EntryVisitor Visit);

/// The `gfx90a:xnack-` of `hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-`.
llvm::StringRef archOfBundleId(llvm::StringRef Id);

} // namespace atomcheck
