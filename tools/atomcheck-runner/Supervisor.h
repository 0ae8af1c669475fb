// Runs a plan in a child process, and starts another wherever a kernel brings that one down.
#pragma once

#include "Launcher.h"

namespace atomcheck::runtime {

llvm::Expected<RunReport> runPlan(const Plan &P, const RunnerOptions &Options);

} // namespace atomcheck::runtime
