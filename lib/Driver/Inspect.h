// Inspects source files: one job for each file and target.
#pragma once

#include "Model/Report.h"
#include "Toolchain/Compile.h"

namespace atomcheck {

struct InspectJob {
  const Compiler *C = nullptr;
  CompileJob Compile;
};

struct InspectOptions {
  Set<Listing> Listings;
  /// Recompile with each flag that might remove a loop.
  bool SearchFixes = false;
  /// Empty for no cache.
  std::string CacheDirectory;
  unsigned Threads = 0;
};

struct Inspected {
  Report R;
  /// The files that the result depends on.
  std::vector<std::string> Dependencies;
  /// False if the compiler did not list what it read.
  bool DependenciesKnown = false;
};

/// With `Screen`, the front end alone runs first, and the rest only if it shows an atomic.
llvm::Expected<Inspected> inspectFile(const InspectJob &Job, const InspectOptions &Options,
                                      bool Screen);

/// A job that fails becomes an error in the report, and the others go on.
Report inspectAll(llvm::ArrayRef<InspectJob> Jobs, const InspectOptions &Options);

} // namespace atomcheck
