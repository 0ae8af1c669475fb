// The one result model: what each atomic became, what is wrong with it, and what was not done.
#pragma once

#include "Model/Site.h"

#include <map>

namespace atomcheck {

enum class Severity : uint8_t { Note, Warning, Error };
Names enumNames(Severity);

struct Finding {
  std::string Rule;
  Severity Level = Severity::Warning;
  std::string Message;
  Frame At;
  /// The text of that line, or in a matrix the name of a case that shows the finding.
  std::string Code;
  std::vector<std::string> Archs;
};

/// A part of the job that was not done.
struct Omission {
  std::string Input, Arch, Message;
};

struct Report {
  /// The compiler's title and path, and the like.
  std::map<std::string, std::string, std::less<>> Toolchain;
  std::vector<Site> Sites;
  std::vector<Finding> Findings;
  /// Errors make the run incomplete. Skips, such as a target that the compiler lacks, do not.
  std::vector<Omission> Errors, Skips;

  void append(Report Other);
  /// Sorts, and folds findings that differ by target alone, so that output never depends on timing.
  void normalise();
  /// In the order of the table of targets.
  std::vector<std::string> archs() const;
  /// An entry of `Toolchain`; empty if there is none.
  llvm::StringRef about(llvm::StringRef Key) const;
  bool isMatrix() const { return !Sites.empty() && !Sites.front().CaseId.empty(); }
};

} // namespace atomcheck
