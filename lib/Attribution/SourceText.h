// The lines of source files, read on demand.
#pragma once

#include "Model/Site.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"

namespace atomcheck {

class SourceText {
public:
  /// None if the file cannot be read. Line N is at index N - 1, without its line ending.
  llvm::ArrayRef<llvm::StringRef> lines(llvm::StringRef File);
  /// Empty if the file cannot be read.
  llvm::StringRef contents(llvm::StringRef File);

  /// Empty if there is no such line.
  llvm::StringRef line(const Frame &At);
  /// The line as a site or finding quotes it: trimmed, and without its comment.
  std::string code(const Frame &At);
  /// The numbered lines around each of the frames that are the user's.
  std::string excerpt(const Frames &Where);
  /// Those that were asked for so far.
  std::vector<std::string> files() const { return {Files.keys().begin(), Files.keys().end()}; }

private:
  struct Entry {
    std::unique_ptr<llvm::MemoryBuffer> Buffer;
    llvm::SmallVector<llvm::StringRef, 0> Lines;
  };
  llvm::StringMap<Entry> Files;
};

} // namespace atomcheck
