// Reads the two line tables of a cubin into its functions.
#pragma once

#include "Reader/Cubin.h"

#include <map>

namespace atomcheck {

/// For the offset of each address in a table: its function, and the amount to add.
using LineAnchors = std::map<uint64_t, std::pair<CubinFunction *, uint64_t>>;

// A damaged table gives fewer lines, and no error.

/// `.nv_debug_line_sass`, whose lines are those of the PTX.
void readPtxLines(llvm::StringRef Table, const LineAnchors &Anchors);
/// `.debug_line`.
void readChains(llvm::StringRef Table, const LineAnchors &Anchors);

} // namespace atomcheck
