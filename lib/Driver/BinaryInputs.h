// Finds and opens the binaries that the inputs of `inspect` name.
#pragma once

#include "Driver/BinaryFile.h"

namespace atomcheck {

using BinaryFiles = std::vector<std::unique_ptr<BinaryFile>>;

/// Opens each file once, however many links lead to it. An input with no GPU code goes to
/// `Problems` as a skip, and one that cannot be read as an error.
BinaryFiles openBinaries(llvm::ArrayRef<std::string> Paths, const BinaryOptions &Options,
                         Report &Problems);

} // namespace atomcheck
