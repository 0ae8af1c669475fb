// Carries compiled test kernels to a machine that has a GPU and perhaps no compiler.
//
// A *plan* is a folder of code objects, with a plan.json that lists their kernels. `atomcheck run
// --plan` writes it and atomcheck-runner runs it.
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
  /// Why the kernel must not be launched; empty if it may be.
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
  /// Replaces the plan in the folder. If that fails, the old plan is left intact.
  llvm::Error save(llvm::StringRef Folder) const;
};

} // namespace atomcheck::runtime
