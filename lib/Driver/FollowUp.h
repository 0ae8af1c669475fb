// The further compiles that complete the evidence for a file, each made only when it is needed.
//
// The first compile is the user's own, and says nothing of what the compiler dropped: a function
// that no kernel calls, or an atomic that cannot be reached.
#pragma once

#include "Attribution/Outline.h"
#include "Attribution/SourceText.h"
#include "Driver/Analyse.h"
#include "Model/Report.h"

namespace atomcheck {

/// For each CAS of unoptimised code, adds what the same line does in an optimised build.
llvm::Error addOptimisedBehaviour(Analysed &A, const Compiler &C, const CompileJob &Job);

/// The atomics of the file's device functions that no kernel calls; none if it has no such
/// function. `Job` becomes the one that compiled them.
llvm::Expected<std::optional<Analysed>> analyseUnusedFunctions(const Analysed &Main,
                                                               const Compiler &C, CompileJob &Job,
                                                               Set<Listing> Listings,
                                                               SourceText &Text);

/// The atomics that the front end has on lines of the file that have no site. If there is no site
/// at all, the lines that it does not have either are `unknown`, so that no gate passes the file.
llvm::Expected<std::vector<Evidence>> findMissingAtomics(const Analysed &Main,
                                                         llvm::ArrayRef<Site> Sites,
                                                         const Compiler &C, const CompileJob &Job,
                                                         SourceText &Text);

/// Notes the lines that call an atomic and still have no site, such as those of a template that is
/// never instantiated. `Read` are the files that the compiler read.
void noteNotCompiled(Report &R, const CompileJob &Job, llvm::ArrayRef<std::string> Read,
                     SourceText &Text);

} // namespace atomcheck
