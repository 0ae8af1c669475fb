// Finds the GPU code in a binary of any kind.
#pragma once

#include "Reader/Image.h"

namespace atomcheck {

/// Whether the first bytes of a file are those of something that `findImages` reads.
bool isContainer(llvm::StringRef Start);

/// The images refer to `Bytes`. Nothing is unpacked.
llvm::Expected<Images> findImages(llvm::StringRef Bytes);

} // namespace atomcheck
