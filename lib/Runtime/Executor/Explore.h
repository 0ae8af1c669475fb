// Puts a program through its trials, under many schedules each.
#pragma once

#include "Runtime/Executor/Program.h"
#include "Runtime/Oracle/RunReport.h"

namespace atomcheck::runtime {

/// One trial, and the thread that ran at each point where there was a choice.
struct Schedule {
  unsigned Trial = 0;
  std::string Threads;

  /// Reads `TRIAL:THREADS`, such as `412:0110`.
  static std::optional<Schedule> parse(llvm::StringRef Text);
  std::string str() const { return std::to_string(Trial) + ":" + Threads; }
};

struct ExploreOptions {
  /// Trials of two and three threads get every schedule that switches away from a thread that
  /// could go on at most this often.
  unsigned Preemptions = 3;
  /// Every trial of several threads gets this many random schedules too, without that bound.
  unsigned RandomSchedules = 20;
  uint64_t Seed = 1;
  /// Runs this schedule alone.
  std::optional<Schedule> Replay;

  /// The search of one trial ends here, and the verdict says so.
  static constexpr unsigned MostSchedules = 20000;
};

/// Fills in all but the verdict's name and device. A failure's `Replay` is its schedule.
Verdict explore(const Program &P, Subject S, const ExploreOptions &Options);

} // namespace atomcheck::runtime
