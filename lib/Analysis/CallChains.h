// Follows atomics in functions that were not inlined out to the lines that call them.
#pragma once

#include "Analysis/Verdict.h"

namespace atomcheck {

/// The function of atomics.h that a function has inlined at those frames of its own; empty if none.
using HeaderCallNamer = llvm::function_ref<std::string(llvm::StringRef, const Frames &)>;

/// A site in a wrapper header's function, or any site of unoptimised code, becomes one site for
/// each chain of calls that reaches it. A CAS whose retry may lie in a caller becomes `unknown`.
std::vector<Judged> followCalls(std::vector<Judged> Sites, const SourceFunctions &Functions,
                                bool Unoptimised, HeaderCallNamer NameHeaderCall);

} // namespace atomcheck
