// Reads how a project compiles its GPU code, from `compile_commands.json`.
#pragma once

#include "Model/Target.h"
#include "Support/Process.h"

namespace atomcheck {

struct ProjectFile {
  std::string Source, Directory, CompilerPath;
  Vendor For = Vendor::NVIDIA;
  bool ByNvcc = false;
  /// The targets that the command names; it may name none.
  Arguments Archs;
  /// Without the input, the outputs, the targets, and whatever would write a file.
  Arguments Flags;
};

/// The entries that compile HIP or CUDA. `Path` is the database or its folder.
llvm::Expected<std::vector<ProjectFile>> loadProject(llvm::StringRef Path);

/// Reads one command, whose response files are expanded. Nothing if it compiles no GPU code.
std::optional<ProjectFile> readCommand(llvm::ArrayRef<std::string> Words, llvm::StringRef Source,
                                       llvm::StringRef Directory);

/// The flags that Clang and nvcc both take: include folders, macros and the language standard.
Arguments portableFlags(const Arguments &Flags);

} // namespace atomcheck
