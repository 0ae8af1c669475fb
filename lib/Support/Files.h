// Whole files and temporary folders.
#pragma once

#include "Support/Interrupt.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <string>

namespace atomcheck {

llvm::Expected<std::string> readFile(const llvm::Twine &Path);
/// Replaces the file in one step, so a failure leaves the old one whole. `-` is standard output.
llvm::Error writeFile(const llvm::Twine &Path, llvm::StringRef Contents);
llvm::Error printToFile(const std::string &Path,
                        llvm::function_ref<void(llvm::raw_ostream &)> Print);
/// So that a long job can fail before its work, and not after.
llvm::Error checkWritable(const std::string &Path);
/// Absolute and without dots. A relative path starts at `Directory`, or else the current folder.
std::string absolutePath(llvm::StringRef Path, llvm::StringRef Directory = "");

/// A folder that goes away with this object, or when a signal ends the program.
class TempDir {
public:
  static llvm::Expected<std::unique_ptr<TempDir>> create();
  ~TempDir();

  const std::string &path() const { return Path; }
  std::string file(const llvm::Twine &Name) const { return (Path + "/" + Name).str(); }

private:
  TempDir();
  std::string Path;
  std::error_code Failure;
  OnInterrupt Guard;
};

} // namespace atomcheck
