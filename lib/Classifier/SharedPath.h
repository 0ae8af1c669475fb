// Finds the loops that ptxas keeps for shared memory where the pointer cannot be to shared memory.
//
// For a generic address, ptxas tries the native instruction and falls back:
//
//         ATOM.E.ADD.F16x2 P0, RZ, [R2], R5     ; works on global memory only
//   @P0   EXIT
//         QSPC.E.S P0, RZ, [R2]                 ; is it shared?
//         ...   ATOMS.CAST.SPIN
//
// It does so even if R2 is a kernel's parameter, through which only global memory can be reached.
#pragma once

#include "Classifier/Flow.h"
#include "Classifier/Value.h"

namespace atomcheck {

/// If the CAS lies on such a path: the native instruction that makes it unreachable.
std::optional<unsigned> nativeThatAlwaysServes(Flow &Graph, ValuePool &Pool, unsigned Cas);

} // namespace atomcheck
