// Runs independent tasks on all cores, and shows progress when they take long.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace atomcheck {

/// Calls `Task` with each index below `Count`, in order of starting. `Threads` 0 means one for
/// each core. `Label` names the tasks in the progress shown on standard error; without one there is
/// none.
void forEachInParallel(size_t Count, unsigned Threads, llvm::StringRef Label,
                       llvm::function_ref<void(size_t)> Task);

} // namespace atomcheck
