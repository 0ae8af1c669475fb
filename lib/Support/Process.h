// Runs another program, with a time limit, and collects what it prints.
#pragma once

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace atomcheck {

using Arguments = std::vector<std::string>;

struct Command {
  /// The program's path, then its arguments. No shell reads them.
  Arguments Args;
  /// Empty for the current folder.
  std::string Directory = {};
  /// `NAME=value` entries that override the inherited ones.
  Arguments Environment = {};
  unsigned TimeoutSeconds = 1800;

  /// As one would type it into a shell.
  std::string str() const;
};

struct ProcessResult {
  /// The exit status, or 128 plus the signal that ended the program.
  int Status = 0;
  std::string Out, Err;
};

/// Fails if the program cannot start, outlasts its limit or prints more than 2 GB. Neither it nor
/// any child in its process group outlives the call.
llvm::Expected<ProcessResult> runProcess(const Command &C);

/// The program's standard output. Any exit status but 0 is an error too.
llvm::Expected<std::string> outputOf(const Command &C);

} // namespace atomcheck
