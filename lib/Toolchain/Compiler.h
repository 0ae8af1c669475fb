// Finds the compiler under test and records its version. It is a separate program, Clang or nvcc,
// and never the LLVM that atomcheck is linked with.
#pragma once

#include "Model/Target.h"
#include "Toolchain/Sdk.h"

namespace atomcheck {

struct Compiler {
  std::string Path;
  bool IsNvcc = false;
  /// Such as `22.1.8`.
  std::string Version;
  /// Clang's major release; 0 for nvcc.
  unsigned ClangMajor = 0;
  /// Where the real program lies, should `Path` be a wrapper.
  std::string InstalledDir;
  Sdk Kits;
  /// The time limit for each run of the compiler or the assembler.
  unsigned TimeoutSeconds = 1800;

  /// `Requested` is a path or a name on `PATH`. If it is empty, the reference release is preferred.
  static llvm::Expected<Compiler> find(llvm::StringRef Requested);

  /// Such as `clang 22.1.8`.
  std::string title() const { return (IsNvcc ? "nvcc " : "clang ") + Version; }
  /// Whether the compiler can compile for the target. nvcc is run to find out.
  bool knows(const Target &T) const;
};

} // namespace atomcheck
