// Says why a loop is there.
#pragma once

#include "Verdict/Decide.h"

namespace atomcheck {

/// Gives a loop its cause and reason, from its origin and operation.
void explainLoop(Verdict &V, const Target &T);

} // namespace atomcheck
