// Reads how a project compiles its GPU code, from `compile_commands.json`.
#pragma once

#include "Model/Target.h"
#include "Toolchain/OtherLanguages.h"

namespace atomcheck {

/// One entry of the database, reduced to what is needed to compile the file again.
struct ProjectFile {
  std::string Source, Directory, CompilerPath;
  Vendor For = Vendor::NVIDIA;
  bool ByNvcc = false;
  /// The targets that the command names; it may name none.
  Arguments Archs;
  /// Without the input, the outputs, the targets, and whatever would write a file.
  Arguments Flags;
  /// Set if it is GPU code, but neither HIP nor CUDA.
  std::optional<Language> Other;

  /// The flags to give nvcc, or else Clang. If the project uses the other one, only the flags that
  /// both understand.
  Arguments flagsFor(bool Nvcc) const;
};

/// The entries that compile GPU code. `Path` is the database or its folder.
llvm::Expected<std::vector<ProjectFile>> loadProject(llvm::StringRef Path);

/// The file's own entry; for a header, that of the source nearest to it.
llvm::Expected<ProjectFile> findEntry(llvm::StringRef Project, llvm::StringRef File);

/// Reads one command, whose response files are expanded. Nothing if it compiles no GPU code.
std::optional<ProjectFile> readCommand(llvm::ArrayRef<std::string> Words, llvm::StringRef Source,
                                       llvm::StringRef Directory);

/// The flags that Clang and nvcc both take: include folders, macros and the language standard.
Arguments portableFlags(const Arguments &Flags);

} // namespace atomcheck
