// A rough outline of a source file, by Clang's lexer: its functions, and the lines that look like
// atomics.
//
// Compilers drop unused functions and dead atomics without a word. The outline tells when that may
// have happened, and so whether to compile again and look. It decides no verdict.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace atomcheck {

struct Outline {
  explicit Outline(llvm::StringRef Source);

  struct Lines {
    unsigned First = 0, Last = 0;
  };
  /// The definitions that may be device functions and that call something, templates apart. A macro
  /// that is used outside any function counts as one.
  std::vector<Lines> DeviceFunctions;

  struct Call {
    unsigned Line = 0;
    /// It stands under an `#if`, and so may be meant for another target.
    bool IsConditional = false;
  };
  /// The calls in functions whose names are those of an atomic, one for each line.
  std::vector<Call> AtomicCalls;

  /// It has an OpenMP `target` directive.
  bool OffloadsWithOpenMP = false;
};

} // namespace atomcheck
