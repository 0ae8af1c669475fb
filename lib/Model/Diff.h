// What changed between two reports.
#pragma once

#include "Model/Report.h"

namespace atomcheck {

/// In the order in which a diff lists them.
enum class Trend : uint8_t { Regression, Gain, Neutral };
enum class ChangeKind : uint8_t { Lowering, Unsupported, Scope, Ordering, Added, Removed };

Names enumNames(Trend);
Names enumNames(ChangeKind);

/// Sites that changed in the same way. They point into the two reports.
struct Change {
  enum Trend Trend = Trend::Neutral;
  ChangeKind Kind = ChangeKind::Lowering;
  /// Such as `native` and `cas-loop/compiler`.
  std::string From, To;
  /// Old and new; one is null for a site that was added or removed.
  std::vector<std::pair<const Site *, const Site *>> Sites;
};

struct Diff {
  const Report *Old = nullptr, *New = nullptr;
  /// Regressions first, and among them what users are likeliest to meet.
  std::vector<Change> Changes;
  size_t Compared = 0;

  size_t count(Trend T) const;
};

} // namespace atomcheck
