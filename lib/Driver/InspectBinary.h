// Inspects the GPU code of binaries, with no compiler.
#pragma once

#include "Model/Report.h"

namespace atomcheck {

struct BinaryOptions {
  /// Empty for every target that the binaries have.
  std::vector<std::string> Archs;
  bool WantListings = false;
  /// Decode every instruction, even on targets whose shortcut was checked, and read the fat
  /// binaries among a host's data.
  bool Exhaustive = false;
  unsigned Threads = 0;
};

/// Whether `inspect` takes the input as a binary, or a folder of them, and not as source.
bool isBinaryInput(llvm::StringRef Path);

/// A file that fails becomes an error in the report, and the others go on.
Report inspectBinaries(llvm::ArrayRef<std::string> Paths, const BinaryOptions &Options);

} // namespace atomcheck
