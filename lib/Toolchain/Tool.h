// Runs a compiler, an assembler or a linker.
//
// If the tool rejects its input or crashes, that is a result of the test, and comes back as a
// `CompileError`. Any other error means that the tool could not be run.
#pragma once

#include "Support/Files.h"
#include "Support/Process.h"

namespace atomcheck {

/// The compiler or the assembler ran, and refused its input or crashed.
class CompileError : public llvm::ErrorInfo<CompileError> {
public:
  static char ID;
  Command Ran;
  int Status;
  std::string Diagnostics;

  CompileError(Command Ran, int Status, std::string Diagnostics)
      : Ran(std::move(Ran)), Status(Status), Diagnostics(std::move(Diagnostics)) {}
  bool crashed() const;
  /// The first line that states an error.
  std::string headline() const;
  void log(llvm::raw_ostream &OS) const override;
  std::error_code convertToErrorCode() const override { return llvm::inconvertibleErrorCode(); }
};

/// Runs a command that must write the file `Output` in `Dir`, and returns that file. `Sift` may
/// first remove from the command's standard error any text that is not a diagnostic.
llvm::Expected<std::string> produce(Command Cmd, const TempDir &Dir, const std::string &Output,
                                    llvm::function_ref<void(std::string &)> Sift = nullptr);

/// Runs a tool that takes one input file and `-o`. The input is given that name.
llvm::Expected<std::string> transform(Command Cmd, llvm::StringRef Name, llvm::StringRef Input);

} // namespace atomcheck
