// Says why a loop is there.
#pragma once

#include "Analysis/Verdict.h"

namespace atomcheck {

/// Gives a loop its cause and reason, from its origin and operation.
void explainLoop(Judged &J, const Target &T);

} // namespace atomcheck
