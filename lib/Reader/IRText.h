// Finds the atomics in textual LLVM IR.
//
// The compiler under test may be newer than the LLVM that we link, whose parser then rejects its
// IR. So this reads just the lines that it needs, in forms that have not changed for years.
#pragma once

#include "Reader/Request.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringSet.h"

#include <set>

#include <map>

namespace atomcheck {

class IRText {
public:
  /// The text must outlive this object.
  explicit IRText(llvm::StringRef Text);

  const SourceFunctions &functions() const { return Functions; }
  /// The function's instructions at that location. Without line tables, that is all of them.
  std::string excerpt(llvm::StringRef Function, const Frames &Where) const;
  Marks marksIn(llvm::StringRef Function) const;

  /// Adds the lines of the file that the function has code from.
  void addLines(llvm::StringRef Function, llvm::StringRef File, std::set<unsigned> &Into) const;

  /// The value of the first `target-cpu` attribute.
  llvm::StringRef targetCpu() const { return TargetCpu; }

private:
  void readFunction(llvm::StringRef Text);
  Frames locate(llvm::StringRef Instruction) const { return chain(node(Instruction, "!dbg !")); }
  Frames chain(llvm::StringRef Location) const;
  /// The name of the function that the location is in.
  std::string functionAt(llvm::StringRef Location) const;
  /// Calls `Visit` once for each location that the function has, those of inlined calls included.
  void forEachLocation(llvm::StringRef Function,
                       llvm::function_ref<void(llvm::StringRef)> Visit) const;
  llvm::StringRef node(llvm::StringRef Text, llvm::StringRef Field) const;

  struct Excerpt {
    std::string Text;
    /// Of the block that its last line is in.
    llvm::StringRef Label;
  };

  SourceFunctions Functions;
  mutable llvm::StringMap<std::map<Frames, Excerpt>> Excerpts;
  llvm::DenseMap<unsigned, llvm::StringRef> Metadata, Attributes;
  llvm::StringSet<> Declared;
  llvm::StringRef TargetCpu;
  bool IsNvptx;
};

} // namespace atomcheck
