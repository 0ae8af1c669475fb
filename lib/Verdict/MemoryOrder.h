// Reads the scope and ordering that machine code provides, from its cache bits and fences. Waits on
// counters are not examined.
#pragma once

#include "Attribution/Evidence.h"
#include "Model/Target.h"

namespace atomcheck {

/// Whether a fence of that scope and ordering needs a cache instruction or a barrier.
bool needsInstruction(const Atomic &Fence, const Target &T);

/// Sets the site's emitted scope and ordering. `Access` is null for a fence. Where the hardware
/// needs no instruction for something that was asked for, that counts as provided.
void readMemoryOrder(Site &S, const Target &T, const Instruction *Access,
                     llvm::ArrayRef<const Trace *> Fences);

} // namespace atomcheck
