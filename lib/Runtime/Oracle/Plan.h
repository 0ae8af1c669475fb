// A plan: code objects and a list of their kernels, in a folder that any GPU host can run.
#pragma once

#include "Runtime/Oracle/RunReport.h"
#include "Runtime/Oracle/Trials.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

namespace atomcheck::runtime {

struct PlanEntry {
  std::string Name, Arch;
  /// A file in the plan's folder, and a kernel in it.
  std::string Module = {}, Kernel = {};
  struct Subject Subject = {};
  /// Reason it is not to be launched; empty if it is.
  std::string Withheld = {};
  Excuse Known = {};
};

struct Plan {
  static constexpr llvm::StringLiteral FileName = "plan.json";

  std::string Compiler;
  uint64_t Seed = 0;
  bool OfHelpers = false;
  std::vector<PlanEntry> Entries;
  /// The code objects by file name, in a plan that is yet to be saved.
  llvm::StringMap<std::string> Modules = {};

  static llvm::Expected<Plan> load(llvm::StringRef Folder);
  /// Takes the place of the folder's plan, which stays whole if this fails.
  llvm::Error save(llvm::StringRef Folder) const;
};

} // namespace atomcheck::runtime
