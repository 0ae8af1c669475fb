// To its user, a call of atomics.h is one atomic, however many instructions and loops it has.
#pragma once

#include "Analysis/SourceText.h"
#include "Analysis/Verdict.h"

namespace atomcheck {

/// Makes one site of each call's parts, with the operation and the type that were asked for.
void foldHeaderCalls(std::vector<Judged> &Sites, const Target &T, SourceText &Text);

} // namespace atomcheck
