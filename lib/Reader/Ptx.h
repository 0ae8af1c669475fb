// Reads PTX: its functions as instructions, with the inlining chain of each.
#pragma once

#include "Reader/PtxInstruction.h"
#include "Reader/Request.h"

#include <deque>
#include <set>

#include <map>

namespace atomcheck {

class Ptx {
public:
  /// The text must outlive this object. Relative file names start at `Directory`.
  Ptx(llvm::StringRef Text, llvm::StringRef Directory);
  Ptx(const Ptx &) = delete;
  Ptx &operator=(const Ptx &) = delete;

  /// In the order of their lines.
  const std::vector<Function> &code() const { return Code; }
  /// Kernels and calls. The atomics are in `code()`.
  const SourceFunctions &functions() const { return Functions; }
  llvm::StringRef target() const { return TargetName; }
  /// Whether any call goes through a pointer.
  bool callsIndirectly() const { return CallsIndirectly; }
  /// The function that holds a line; null between functions.
  const Function *functionAt(unsigned Line) const;
  Frames locate(const Inst &I) const;
  /// Those that the function's atomics were inlined through.
  Marks marksIn(llvm::StringRef Name) const;

  /// The lines of the file that the module has code from.
  std::set<unsigned> linesOf(llvm::StringRef File) const;

private:
  /// A `.loc` directive. Files are known by number until the end of the module.
  struct Location {
    unsigned File = 0, Line = 0, Column = 0;
    /// The location that this one was inlined at, as an index into `Locations`.
    std::optional<size_t> Parent;
    /// Clang 21 and 22 give the chain in a comment only.
    llvm::StringRef Comment;
    /// The label of the inlined function's name.
    llvm::StringRef Function;
  };

  void readLocation(llvm::StringRef Operands, llvm::StringRef Comment, unsigned Line);
  void addStatement(llvm::StringRef Statement, unsigned Line);
  void finishFunction();
  /// An index into `Locations`.
  std::optional<size_t> locationOf(const Inst &I) const;
  Frames chain(std::optional<size_t> Index) const;
  /// The path of a file that a comment names.
  const std::string &resolve(llvm::StringRef Name) const;

  std::string Directory;
  llvm::StringRef TargetName, DebugStrings;
  std::deque<PtxInstruction> Statements;
  std::vector<Function> Code;
  SourceFunctions Functions;
  bool CallsIndirectly = false;
  std::map<unsigned, std::string> Files;
  mutable llvm::StringMap<std::string> Resolved;
  std::vector<Location> Locations;
  /// The index into `Locations` that holds from each line on; none at the start of a function.
  std::map<unsigned, std::optional<size_t>> LocationFrom;
  std::map<std::tuple<unsigned, unsigned, unsigned>, size_t> Latest;
  /// The lines on which each label of the current function stands.
  llvm::StringMap<llvm::SmallVector<unsigned, 1>> Labels;
};

/// Whether the PTX instruction is an atomic by itself, and not a plain load or store.
bool isPtxAtomic(const Inst &I);

} // namespace atomcheck
