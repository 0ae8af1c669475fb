// Keeps the report of each file and target, for as long as nothing that led to it changes.
#pragma once

#include "Driver/Fingerprints.h"
#include "Driver/Inspect.h"

#include <atomic>

namespace atomcheck {

/// Safe to use from several threads, and by several processes at once. It never fails: an entry
/// that cannot be read or written is a miss.
class Cache {
public:
  explicit Cache(const InspectOptions &Options);
  ~Cache();

  std::optional<Report> find(const InspectJob &Job);
  void store(const InspectJob &Job, const Inspected &Result);

private:
  std::string pathOf(const InspectJob &Job);

  const InspectOptions &Options;
  Fingerprints Prints;
  std::atomic<bool> Grew = false;
};

} // namespace atomcheck
