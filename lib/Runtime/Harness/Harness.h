// Wraps the catalogue's cases and users' helpers in test kernels, and compiles them.
//
// A *probe* is the source of one test kernel. Starting the compiler costs more than compiling a
// probe, so many probes go into one file, a *batch*:
//
//   catalogueBatches or helperBatch -> Batch -> build -> findKernels -> one Kernel for each probe
#pragma once

#include "Catalogue/Catalogue.h"
#include "Runtime/Oracle/RunReport.h"
#include "Runtime/Oracle/Trials.h"
#include "Toolchain/Compile.h"

namespace atomcheck::runtime {

/// One line of source that defines a kernel, or that does so if a helper takes a certain type.
struct Probe {
  std::string Name;
  /// For a helper, the compiler works out the type and whether there is a result.
  struct Subject Subject;
  /// Empty for a case that has nothing to run.
  std::string Source;
  /// The arguments of `atomcheck run` that select it alone.
  Arguments Selection;
  /// The type is only a guess, so it is not an error if the helper does not compile for it.
  bool Guessed = false;
  /// The helper that it is for, as the user named it. Empty in the catalogue.
  std::string Function = {};
  /// If not empty, a helper's type must turn out to be one of these.
  std::vector<Shape> Only = {};
  Excuse Known = {};
};

struct Batch {
  /// How to compile the batch. `build` supplies the source file.
  CompileJob Job;
  std::string Prelude, Epilogue;
  std::vector<Probe> Probes;
};

/// Unless `Strict`, each case carries the failure that this compiler is known to give it, if any.
std::vector<Batch> catalogueBatches(const Compiler &C, llvm::StringRef Arch,
                                    const CaseFilter &Filter, const Arguments &Flags, bool Strict);

/// A device function to test, with all its overloads and instantiations.
struct Helper {
  std::string Name;
  Op Operation = Op::Unknown;
  Space Memory = Space::Global;
  /// Each is the name of a shape, a C++ type, or `TYPE=SHAPE`. Empty for all that it takes.
  Arguments Types = {};
  bool NaNNeighbours = true;
};

/// The job's source is the file that has the helpers.
llvm::Expected<Batch> helperBatch(const Compiler &C, CompileJob Job,
                                  llvm::ArrayRef<Helper> Helpers);

/// What every test kernel needs before it.
std::string kernelPrelude(Vendor V);
/// The parameters and body of a kernel, on one line. `Statement` sees the type `T`, the pointer
/// `p`, the operand `v`, the expected value `c` and the place for the result, `*out`.
std::string kernelBody(const Subject &S, llvm::StringRef Type, llvm::StringRef Statement);
/// Starts the name of each test kernel, and is the file name that diagnostics give to probes.
constexpr llvm::StringLiteral ProbePrefix = "ac_probe";
/// The file name that diagnostics give to the other generated code around a user's file.
constexpr llvm::StringLiteral HarnessFile = "atomcheck-harness";

/// What became of a probe.
struct Kernel {
  const Probe *From;
  std::string Name;
  struct Subject Subject;
  /// Empty if there is no kernel, and then `Problem` says why.
  std::string Symbol = {}, Problem = {};
};

/// The compiler's output for some of a batch's probes.
struct Part {
  std::string Output;
  std::vector<const Probe *> Probes;
};

struct Built {
  std::vector<Part> Parts;
  /// Probes that have nothing to run or that do not compile.
  std::vector<Kernel> Left;
};

/// Fails only if the source does not compile even without its probes.
llvm::Expected<Built> build(const Compiler &C, const Batch &B, Stage Until);
/// The test kernels among the symbols, in the order of their probes.
std::vector<Kernel> findKernels(const Batch &B, llvm::ArrayRef<llvm::StringRef> Symbols);
/// Drops guessed types that did not compile, with a note. Fails if a helper has no kernel at all.
llvm::Error settle(const Batch &B, std::vector<Kernel> &All, std::vector<std::string> &Notes);

/// Only the compiler knows a helper's type, so the kernel reports it in its mangled name. The
/// number there is twice this code, plus 1 if the helper returns a value.
constexpr unsigned shapeCode(Shape S) { return unsigned(S.Kind) << 16 | S.Width << 8 | S.Lanes; }

} // namespace atomcheck::runtime
