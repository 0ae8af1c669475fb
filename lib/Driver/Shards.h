// Splits the jobs of a large project across machines, and puts their reports together again.
#pragma once

#include "Driver/Inspect.h"

namespace atomcheck {

struct Shard {
  /// Counted from 1.
  unsigned Index = 1, Count = 1;

  /// Reads `2/5`. The empty text is the whole.
  static llvm::Expected<Shard> parse(llvm::StringRef Text);
  /// Keeps this shard's jobs, and says so in the report.
  void select(std::vector<InspectJob> &Jobs, Report &Outline) const;
};

/// Fails if the reports are shards, and one is missing or given twice.
llvm::Expected<Report> mergeReports(std::vector<Report> Reports);

} // namespace atomcheck
