// The sites and findings of code that comes without its source or IR.
#pragma once

#include "Analysis/Sites.h"
#include "Model/Report.h"
#include "Reader/AmdDecoder.h"

namespace atomcheck {

/// Whether the quick scan for atomics was held against the vendor's disassembler on this target.
bool hasShortcut(llvm::StringRef Arch);

/// `findTarget` must know the target.
Unit binaryUnit(llvm::StringRef Arch, bool WantListings);

void addSitesOfFunction(const Function &F, const Unit &U, Report &Into);
llvm::Error addSitesOfAmdObject(llvm::StringRef Object, AmdDecoder &Decoder, bool Shortcut,
                                const Unit &U, Report &Into);
/// Every verdict is `unknown`.
llvm::Error addSitesOfPtx(llvm::StringRef Text, Unit U, Report &Into);

} // namespace atomcheck
