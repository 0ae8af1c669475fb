// Takes one source for one target through the compiler and the analysis, to its sites.
#pragma once

#include "Analysis/Verdict.h"
#include "Toolchain/Compile.h"

namespace atomcheck {

struct Analysed {
  std::vector<Judged> Sites;
  /// As it went into code generation; empty from nvcc, and for PTX.
  std::string IR;
  std::vector<std::string> Dependencies;
};

/// The job's source may also be PTX. Listings of expanded IR cost a second compile.
llvm::Expected<Analysed> analyse(const Compiler &C, CompileJob Job, Set<Listing> Listings = {});

/// For trying other flags: none if the compiler refuses them. A hang or a full disk is an error.
llvm::Expected<std::vector<Judged>> sitesIfItCompiles(const Compiler &C, const CompileJob &Job);

bool isUnoptimised(const CompileJob &Job);
bool isPtxFile(llvm::StringRef Path);

} // namespace atomcheck
