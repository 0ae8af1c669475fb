// The text report for binaries, which can hold tens of thousands of sites.
#pragma once

#include "Model/Report.h"
#include "llvm/Support/raw_ostream.h"

namespace atomcheck {

/// A summary of bounded length. Every site follows if there are few, or if `All` asks.
void printBinaryText(const Report &R, Set<Listing> Show, bool All, llvm::raw_ostream &OS);

} // namespace atomcheck
