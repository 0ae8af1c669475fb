// A rough outline of a source file, by Clang's lexer: its functions, and what looks like an atomic.
//
// Compilers drop unused functions and dead atomics without a word. The outline tells when that may
// have happened, and so whether to compile again and look. It never makes a site `native`.
#pragma once

#include "llvm/ADT/StringSet.h"

#include <vector>

namespace atomcheck {

struct Outline {
  explicit Outline(llvm::StringRef Source);

  /// A line that calls a function with an atomic's name, or uses a macro of the file that does.
  struct AtomicCall {
    unsigned Line = 0;
    /// It stands under an `#if`, and so may be meant for another target.
    bool IsConditional = false;
  };

  /// A definition that may be device code. A macro that is used outside any function counts as one.
  struct Function {
    std::string Name;
    unsigned FirstLine = 0, LastLine = 0;
    bool IsKernel = false, IsTemplate = false;
    /// It has assembly, or any name to do with atomics or fences.
    bool MentionsAtomics = false;
    /// The names that it calls, or qualifies others with.
    llvm::StringSet<> Uses;
    std::vector<AtomicCall> AtomicCalls;
  };
  std::vector<Function> Functions;

  /// It has an OpenMP `target` directive.
  bool OffloadsWithOpenMP = false;
};

/// By a look at its words alone, which errs towards true.
bool mentionsAtomics(llvm::StringRef Text);

} // namespace atomcheck
