// Reads NVIDIA's fat binaries.
#pragma once

#include "Reader/Image.h"

namespace atomcheck {

constexpr llvm::StringLiteral FatBinaryMagic = "\x50\xED\x55\xBA";

/// Adds the entries of the fat binary at the start of `Bytes`, and returns its size.
llvm::Expected<uint64_t> readFatBinary(llvm::StringRef Bytes, Images &Into);
/// Adds the entries of every whole fat binary that lies anywhere in `Data`.
void findFatBinaries(llvm::StringRef Data, Images &Into);

} // namespace atomcheck
