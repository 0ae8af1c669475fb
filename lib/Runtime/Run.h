// Runs batches of test kernels on the CPU, or writes them out as a plan for a GPU.
#pragma once

#include "Driver/Workers.h"
#include "Model/Error.h"
#include "Runtime/Explore.h"
#include "Runtime/Harness.h"
#include "Runtime/Plan.h"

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

/// Compiles the batches into the folder. The caller may still withhold kernels from the plan that
/// is returned, and then saves it.
llvm::Expected<Plan> compilePlan(const Compiler &C, llvm::ArrayRef<Batch> Batches,
                                 llvm::StringRef Folder, unsigned Jobs,
                                 std::vector<std::string> &Notes);
/// Withholds each kernel that was not seen to end on the CPU.
void withholdEndless(Plan &P, const RunReport &OnCpu);

/// Does the task for each batch, in parallel, and joins what they yield in order.
template <class T>
llvm::Expected<std::vector<T>>
forEachBatch(llvm::ArrayRef<Batch> Batches, unsigned Jobs, std::vector<std::string> &Notes,
             llvm::function_ref<llvm::Error(size_t, std::vector<T> &, Arguments &)> Task) {
  std::vector<std::vector<T>> Parts(Batches.size());
  std::vector<Arguments> NotesOf(Batches.size());
  Arguments Problems(Batches.size());
  forEachInParallel(Batches.size(), Jobs, "batches done", [&](size_t Index) {
    Problems[Index] = toString(Task(Index, Parts[Index], NotesOf[Index]));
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
