// Where reports go and in which format, and how saved ones come back.
#pragma once

#include "Model/Diff.h"
#include "Options.h"

namespace atomcheck {

enum class Format : uint8_t { Text, Json, Sarif, Html };

/// `--format` and `-o`.
struct OutputOptions {
  explicit OutputOptions(Subcommand &Sub);

  /// Fails before a long job, not after it, if the report cannot be written or would destroy
  /// one of the inputs or a source file.
  llvm::Error check(llvm::ArrayRef<std::string> Inputs = {}) const;
  /// Prints the report, and its errors on standard error.
  llvm::Expected<Outcome> finish(Report &R, Set<Listing> Show, bool ListAll = false) const;
  /// The listings that the report needs, given those of `--show`.
  Set<Listing> needs(Set<Listing> Show) const;
  llvm::Error write(llvm::function_ref<void(llvm::raw_ostream &)> Print) const;

  llvm::cl::opt<Format> As;
  llvm::cl::opt<std::string> Path;
};

/// `--show`.
struct ShowOption {
  explicit ShowOption(Subcommand &Sub);
  Set<Listing> listings() const;

  llvm::cl::list<Listing> Stages;
};

llvm::Expected<Report> loadReport(llvm::StringRef Path);

} // namespace atomcheck
