// Runs batches of test kernels on the CPU, or writes them out as a plan for a GPU.
#pragma once

#include "Runtime/Executor/Explore.h"
#include "Runtime/Harness/Harness.h"
#include "Runtime/Oracle/Plan.h"
#include "Support/Error.h"
#include "Support/Workers.h"

#include <atomic>

namespace atomcheck::runtime {

struct RunOptions {
  ExploreOptions Search;
  /// 0 for one job on each core.
  unsigned Jobs = 0;
  /// A command that replays a failure is `Before`, the failure's own arguments, then `After`.
  Arguments Before, After;
};

llvm::Expected<RunReport> runOnCpu(const Compiler &C, llvm::ArrayRef<Batch> Batches,
                                   const RunOptions &Options);

/// Compiles the batches for a GPU. The plan is not saved yet, so the caller can withhold kernels.
llvm::Expected<Plan> compilePlan(const Compiler &C, llvm::ArrayRef<Batch> Batches, unsigned Jobs,
                                 std::vector<std::string> &Notes);

struct GpuOptions {
  /// If not empty, the plan is written there and nothing is launched.
  std::string PlanFolder;
  uint64_t Seed = 1;
  unsigned Jobs = 0;
  bool Time = false, OfHelpers = false;
  /// An earlier run on the CPU. If given, only the kernels that terminated there are launched.
  std::optional<RunReport> Gate = {};
};

llvm::Expected<RunReport> runOnGpu(const Compiler &C, llvm::ArrayRef<Batch> Batches,
                                   const GpuOptions &Options);
/// The target of this machine's first GPU of that kind, `cuda` or `hip`.
llvm::Expected<std::string> probeGpu(const Compiler &C, llvm::StringRef Kind);

/// Runs the task on each batch in parallel, and joins the results in the order of the batches.
template <class T>
llvm::Expected<std::vector<T>>
forEachBatch(llvm::ArrayRef<Batch> Batches, unsigned Jobs, std::vector<std::string> &Notes,
             llvm::function_ref<llvm::Error(size_t, std::vector<T> &, Arguments &)> Task) {
  std::vector<std::vector<T>> Parts(Batches.size());
  std::vector<Arguments> NotesOf(Batches.size());
  Arguments Problems(Batches.size());
  std::atomic<bool> Failed = false;
  forEachInParallel(Batches.size(), Jobs, "batches done", [&](size_t Index) {
    if (!Failed)
      Problems[Index] = toString(Task(Index, Parts[Index], NotesOf[Index]));
    if (!Problems[Index].empty())
      Failed = true;
  });
  std::vector<T> All;
  for (size_t Index = 0; Index < Batches.size(); ++Index) {
    if (!Problems[Index].empty())
      return fail(Problems[Index]);
    llvm::append_range(All, Parts[Index]);
    llvm::append_range(Notes, NotesOf[Index]);
  }
  return All;
}

} // namespace atomcheck::runtime
