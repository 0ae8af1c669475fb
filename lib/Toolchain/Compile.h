// Compiles one source for one target, as far as a chosen stage. This hides how Clang's and nvcc's
// command lines differ. For a kernel's PTX:
//
//   Expected<Compiled> Ptx = compile(C, {.Source = "add.cu", .Arch = "sm_90"}, Stage::Code);
#pragma once

#include "Toolchain/Compiler.h"
#include "Toolchain/Tool.h"

namespace atomcheck {

enum class Stage : uint8_t {
  /// A precompiled header. Clang only, like the three after it.
  Header,
  /// IR text as the front end wrote it.
  FrontEndIR,
  /// IR text after optimisation.
  IR,
  /// IR text after atomic expansion.
  ExpandedIR,
  /// What the compiler itself ends with: PTX, or an AMD object that is not linked.
  Code,
  /// What a driver loads: a cubin, or a linked AMD code object.
  Loadable,
};

struct CompileJob {
  /// HIP or CUDA, as the target decides; or IR, if it ends in `.ll` or `.bc`.
  std::string Source;
  /// The name of a known target, perhaps a variant such as `gfx90a:xnack-`.
  std::string Arch;
  /// The user's flags. They come after the defaults, such as `-O3`, and so override them.
  Arguments Flags = {};
  /// Where the compiler runs; empty for the current folder.
  std::string Directory = {};
  /// Whether the source needs HIP's or CUDA's headers. It compiles much faster without them.
  bool VendorHeaders = true;
  /// For AMD IR: it holds a graphics shader, which the compute ABI does not allow.
  bool IsShader = false;
  bool LineTables = false;
  /// Also return the IR that went into code generation. For `Stage::Code` and later.
  bool CaptureIR = false;
  bool ListDependencies = false;
  /// Report every error. Clang otherwise stops at the twentieth.
  bool AllErrors = false;
  /// Which device functions to compile though no kernel calls them. That can change the code of
  /// the kernels.
  enum class Unused : uint8_t { None, External, AllOfTheFile } Keep = Unused::None;

  const Target &target() const { return *findTarget(Arch); }
  bool isIR() const;
};

struct Compiled {
  std::string Output;
  std::string IR;
  /// Every file that the preprocessor read.
  std::vector<std::string> Dependencies;
};

/// The command for `compile`, writing to `Output`.
llvm::Expected<Command> compileCommand(const Compiler &C, const CompileJob &Job, Stage Until,
                                       llvm::StringRef Output);
llvm::Expected<Compiled> compile(const Compiler &C, const CompileJob &Job, Stage Until);

} // namespace atomcheck
