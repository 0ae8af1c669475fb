// One binary given to `inspect`: which of its code is to be read, and what was not.
#pragma once

#include "Driver/InspectBinary.h"
#include "Reader/Image.h"

#include <mutex>
#include <set>

namespace atomcheck {

/// One binary with GPU code. Its methods may be called from any thread.
class BinaryFile {
public:
  BinaryFile(std::string Path, std::unique_ptr<llvm::MemoryBuffer> Contents, Images All,
             const BinaryOptions &Options);

  /// Whether to read the image. If it was wanted and cannot be read, the file notes why.
  bool choose(const Image &I);
  void skip(llvm::StringRef Arch, const llvm::Twine &Why);
  /// The file keeps its first failure, and no more of it need be read.
  void fail(llvm::StringRef Arch, llvm::Error E);
  bool failed() const;

  /// Once all is read: adds the failure or the skips, and for each target asked for, whether the
  /// file has it.
  void conclude(Report &Into, std::set<std::string> &Satisfied) const;
  /// The targets that it has machine code for, and else what it has.
  std::string describeContents() const;

  const std::string Path;
  const Images Found;

private:
  std::unique_ptr<llvm::MemoryBuffer> Contents;
  llvm::ArrayRef<std::string> Archs;
  bool ReadsData;
  mutable std::mutex Lock;
  std::set<std::string> Held, HeldAsPtx, Matched;
  std::set<std::pair<std::string, std::string>> Skips;
  std::optional<Omission> Failure;
};

} // namespace atomcheck
