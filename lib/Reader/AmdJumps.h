// Finds where AMD's calls and long branches go.
//
// Both compute their target in scalar registers:
//
//   s_getpc_b64 s[4:5]
//   s_add_u32   s4, s4, DISTANCE      ; a relocation, if the object is not linked
//   s_addc_u32  s5, s5, 0
//   s_swappc_b64 s[30:31], s[4:5]     ; or s_setpc_b64, which otherwise returns
#pragma once

#include "Reader/Code.h"

#include <map>

namespace atomcheck {

/// A symbol that code refers to.
struct Reference {
  llvm::StringRef Name;
  /// None if the object does not define it.
  std::optional<uint64_t> Address;
};

/// By the address of the literal that holds it.
using References = std::map<uint64_t, Reference>;

/// Gives calls their targets, and turns a jump to a known place into a branch. A reference to a
/// symbol that is not defined becomes the `Callee` of the instruction that holds it.
void resolveJumps(Function &F, const References &Relocated);

} // namespace atomcheck
