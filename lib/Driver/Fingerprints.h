// Hashes all that a compile depends on. Each file and folder is looked at once in a run.
#pragma once

#include "Toolchain/Compile.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Chrono.h"

#include <mutex>

namespace atomcheck {

std::string hashOf(llvm::StringRef Bytes);

class Fingerprints {
public:
  /// Of the flags, the environment, the compiler, the vendor's tools and atomcheck itself.
  std::string ofCommand(const Compiler &C, const CompileJob &Job);
  /// Of the files' contents, and of the folders in which a new header could take the place of one.
  std::string ofSources(const CompileJob &Job, llvm::ArrayRef<llvm::StringRef> Files);
  /// If so, the compiler may have read something other than what was hashed.
  bool changedSinceStart(llvm::ArrayRef<llvm::StringRef> Files) const;

private:
  /// Of the sizes and times of a file, or of the files in a folder. For tools, which are large.
  const std::string &stamp(const std::string &Path);
  const std::vector<std::string> &listing(llvm::StringRef Folder);

  llvm::sys::TimePoint<> Start = std::chrono::system_clock::now();
  std::mutex Lock;
  llvm::StringMap<std::string> Contents, Stamps;
  llvm::StringMap<std::vector<std::string>> Listings;
};

} // namespace atomcheck
