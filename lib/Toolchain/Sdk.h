// Finds ROCm, CUDA and their tools. A toolkit that the user installed is preferred to one that
// scripts/setup.sh unpacked.
#pragma once

#include "llvm/Support/Error.h"

#include <string>

namespace atomcheck {

struct Sdk {
  /// The toolkits' folders. Each is empty if that toolkit was not found.
  std::string Rocm, Cuda;
  /// The folder above the one that holds this program.
  std::string Prefix;

  static Sdk find();

  /// Looks on `PATH`, then in the toolkits.
  llvm::Expected<std::string> tool(llvm::StringRef Name) const;
  /// A file that ships with atomcheck.
  std::string data(llvm::StringRef Name) const;
};

} // namespace atomcheck
