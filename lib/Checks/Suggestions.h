// Where atomcheck's own header does better than the loop that a site has.
#pragma once

#include "Verdict/Decide.h"

namespace atomcheck {

/// What to use, and what that gives up. Empty where docs/header.md shows no gain.
std::string suggestHeader(const Verdict &V, const Target &T);

} // namespace atomcheck
