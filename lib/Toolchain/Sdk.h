// Finds ROCm, CUDA and their tools. The user's own come before those that set-up unpacked.
#pragma once

#include "llvm/Support/Error.h"

#include <string>

namespace atomcheck {

struct Sdk {
  /// Each is empty where there is none.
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
