// Reports as one self-contained page.
#pragma once

#include "Model/Diff.h"
#include "llvm/Support/raw_ostream.h"

namespace atomcheck {

void printHtml(const Report &R, llvm::raw_ostream &OS);
void printHtml(const Diff &D, llvm::raw_ostream &OS);

} // namespace atomcheck
