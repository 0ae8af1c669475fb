// The text report for binaries, which can hold tens of thousands of sites.
#pragma once

#include "Model/Site.h"
#include "llvm/Support/raw_ostream.h"

namespace atomcheck {

/// Such as `147 code objects in 1 file`; empty if the report is not of binaries.
llvm::StringRef binariesOf(const Report &R);
/// The targets whose code was read, with or without atomics, such as `sm_80, sm_90`.
llvm::StringRef binaryTargetsOf(const Report &R);

/// A summary of bounded length. Every site follows if there are few, or if `All` asks.
void printBinaryText(const Report &R, Set<Listing> Show, bool All, llvm::raw_ostream &OS);

} // namespace atomcheck
