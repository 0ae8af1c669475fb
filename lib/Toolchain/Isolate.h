// Compiles many independent lines of source at once, and sets aside those that the compiler
// refuses.
#pragma once

#include "Catalogue/Catalogue.h"
#include "Toolchain/Compile.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace atomcheck {

/// The job, all but its source, for a file of cases that share this one's spelling and mode.
CompileJob jobForCases(const Case &Like, llvm::StringRef Arch, const Arguments &Flags);

/// Goes before the line of that index, so that diagnostics name it. They also do where they name a
/// function that is called `Prefix` and then the index.
std::string lineMarker(llvm::StringRef Prefix, size_t Index);

/// Calls `Attempt` on parts of `Indices`, which are sorted, until each has either compiled or been
/// passed to `Refused` with the reason. Fails if the source does not compile without any of them.
llvm::Error compileIsolating(llvm::ArrayRef<size_t> Indices, llvm::StringRef Prefix,
                             llvm::function_ref<llvm::Error(llvm::ArrayRef<size_t>)> Attempt,
                             llvm::function_ref<void(size_t, const llvm::Twine &)> Refused);

} // namespace atomcheck
