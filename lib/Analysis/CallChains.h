// Follows atomics in functions that were not inlined out to the lines that call them.
#pragma once

#include "Analysis/Verdict.h"

namespace atomcheck {

/// A site in a wrapper header's function, or any site of unoptimised code, becomes one site for
/// each chain of calls that reaches it. A CAS whose retry may lie in a caller becomes `unknown`.
std::vector<Judged> followCalls(std::vector<Judged> Sites, const SourceFunctions &Functions,
                                bool Unoptimised);

} // namespace atomcheck
