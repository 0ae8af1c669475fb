// Finds a word-sized CAS on the address of a narrower element.
#pragma once

#include "Reader/Code.h"

namespace atomcheck {

/// The locations of each such CAS. None if the IR is too new for the LLVM that we link.
std::vector<Frames> findMisalignedSwaps(llvm::StringRef IR);

} // namespace atomcheck
