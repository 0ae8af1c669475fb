// Holds sites against the `// atomcheck: expect ...` comments of the source.
#pragma once

#include "Attribution/SourceText.h"
#include "Model/Report.h"

namespace atomcheck {

/// The comment for a line stands at its end, or alone on the line before. Empty if it has none.
llvm::StringRef commentFor(Frame At, SourceText &Text);

/// Marks the sites that a comment declares rightly, and adds an error for each comment that is
/// wrong. The report holds one input for one target.
void checkComments(Report &R, llvm::StringRef Input, llvm::StringRef Arch, SourceText &Text);

} // namespace atomcheck
