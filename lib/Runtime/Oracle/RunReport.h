// The result of running one kernel, and the report on many.
#pragma once

#include "Model/Enum.h"
#include "llvm/Support/raw_ostream.h"

#include <string>

namespace atomcheck::runtime {

enum class Fault : uint8_t {
  Hang,
  Misaligned,
  OutOfBounds,
  Trap,
  /// The GPU stopped the kernel.
  Device,
  Neighbour,
  LostUpdate,
  Stale,
  Torn,
  Signedness,
  WrongReturn,
  WrongResult,
  Inconsistent,
};
/// `Known` is a failure that share/atomcheck/faults.json lists for the compiler.
enum class Status : uint8_t { NotRun, Passed, Failed, Known };

Names enumNames(Fault);
Names enumNames(Status);

struct Failure {
  Fault Kind = Fault::WrongResult;
  std::string Summary;
  /// The trial that failed, as lines that each end in a newline.
  std::string Trace = {};
  /// The command that shows it again.
  std::string Replay = {};
};

/// The median time of one launch, where the updates go to this many addresses.
struct Timing {
  uint64_t Addresses = 0, Updates = 0;
  double Milliseconds = 0;
};

/// A fault of the compiler that a case is expected to show.
struct Excuse {
  Fault Kind = Fault::WrongResult;
  /// Empty if there is none.
  std::string Summary;
};

struct Verdict {
  std::string Name;
  /// Such as `cpu gfx90a` or `cuda sm_90`.
  std::string Device;
  enum Status Status = Status::NotRun;
  /// Why it was not run, the rule that it follows, or the known fault.
  std::string Note = {};
  uint64_t Trials = 0, Schedules = 0;
  /// One for each kind of fault.
  std::vector<Failure> Failures = {};
  std::vector<Timing> Timings = {};

  bool has(Fault Kind) const;
  void add(Failure F);
  /// Turns a failure into `Status::Known`, but only if that fault is all that is wrong.
  void excuse(const Excuse &E);
};

struct RunReport {
  std::string Compiler;
  std::vector<Verdict> Verdicts;
  /// What the verdicts cover and what they do not, and how long they took.
  std::vector<std::string> Notes;
  /// Whether the kernels are helpers that the user named. Then each is listed, and one that cannot
  /// run makes the exit status 2.
  bool OfHelpers = false;

  size_t count(Status S) const;
  int exitStatus() const;
  /// Lists the catalogue's cases that did not fail only if `Verbose`.
  void print(llvm::raw_ostream &OS, bool Verbose) const;
  void printJson(llvm::raw_ostream &OS) const;
};

} // namespace atomcheck::runtime
