// Compiles many independent lines of source at once, and sets aside those that the compiler
// refuses, so that one bad case does not cost the verdicts of the others.
//
// Where the diagnostics name a line, it is dropped and the rest are compiled again. Where they do
// not, as after some crashes, the lines are halved until the bad one stands alone.
#pragma once

#include "Catalogue/Catalogue.h"
#include "Toolchain/Compile.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace atomcheck {

/// How to compile a file of cases with this one's spelling and mode. The caller sets the source.
CompileJob jobForCases(const Case &Like, llvm::StringRef Arch, const Arguments &Flags);

/// A `#line` directive to put before the line of that index, so that a diagnostic can be traced to
/// it. A diagnostic about a function named `Prefix` followed by the index is traced too.
std::string lineMarker(llvm::StringRef Prefix, size_t Index);

/// Calls `Attempt` on parts of `Indices`, which are sorted, until each has either compiled or been
/// passed to `Refused` with the reason. Fails if the source does not compile without any of them.
llvm::Error compileIsolating(llvm::ArrayRef<size_t> Indices, llvm::StringRef Prefix,
                             llvm::function_ref<llvm::Error(llvm::ArrayRef<size_t>)> Attempt,
                             llvm::function_ref<void(size_t, const llvm::Twine &)> Refused);

} // namespace atomcheck
