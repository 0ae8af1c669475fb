// Takes one source for one target through the compiler and the analysis, to the evidence
// for each of its atomics.
#pragma once

#include "Toolchain/Compile.h"
#include "Verdict/Decide.h"

#include <set>

namespace atomcheck {

struct Analysed {
  Context Known;
  std::vector<Evidence> Atomics;
  /// The lines of the source that the kernels have code from, if the job has line tables.
  std::set<unsigned> LinesInKernels;
  /// As it went into code generation; empty from nvcc, and for PTX.
  std::string IR;
  std::vector<std::string> Dependencies;
};

/// The job's source may also be PTX. Listings of expanded IR cost a second compile.
llvm::Expected<Analysed> analyse(const Compiler &C, CompileJob Job, Set<Listing> Listings = {});

/// For trying other flags: none if the compiler refuses them. A hang or a full disk is an error.
llvm::Expected<std::optional<Analysed>>
analyseIfItCompiles(const Compiler &C, const CompileJob &Job, Set<Listing> Listings = {});

/// What the front end asks for, before optimisation. Each is marked as optimised away.
llvm::Expected<std::vector<Evidence>> frontEndAtomics(const Compiler &C, CompileJob Job);

bool isUnoptimised(const CompileJob &Job);
bool isPtxFile(llvm::StringRef Path);

} // namespace atomcheck
