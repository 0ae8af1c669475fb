// Inspects many cubins with few starts of nvdisasm.
#pragma once

#include "Driver/BinaryFile.h"

namespace atomcheck {

/// One image of one file, and what was found in it.
struct Piece {
  BinaryFile *File = nullptr;
  const Image *Code = nullptr;
  Report Result;
  /// The target of each code object read. A bundle can hold several, or none that was asked for.
  std::vector<std::string> Read;
};

/// The pieces of one target should lie together. Failures go to their files.
void inspectCubins(llvm::MutableArrayRef<Piece> Cubins, const BinaryOptions &Options);

} // namespace atomcheck
