// What the text of the source adds to a verdict.
#pragma once

#include "Analysis/SourceText.h"
#include "Analysis/Verdict.h"

namespace atomcheck {

void addSourceHints(Judged &J, const Target &T, SourceText &Text);

} // namespace atomcheck
