// Shows as one site what the user wrote as one call. A view groups verdicts, and makes none.
#pragma once

#include "Verdict/Decide.h"

namespace atomcheck {

/// A vendor's function may load before its loop, or fence before its atomic. A call of atomics.h
/// may have several instructions and loops, and gets the operation and type that were asked for.
std::vector<Verdict> foldCalls(std::vector<Verdict> Parts, const Target &T);

} // namespace atomcheck
