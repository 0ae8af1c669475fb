// Where atomcheck's own header does better than the loop that a site has.
#pragma once

#include "Analysis/Verdict.h"

namespace atomcheck {

/// What to use, and what that gives up. Empty where docs/header.md shows no gain.
std::string suggestHeader(const Judged &J, const Target &T);

} // namespace atomcheck
