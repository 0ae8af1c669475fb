// Reads the scope and ordering that machine code provides, from its cache bits and fences.
#pragma once

#include "Model/Site.h"
#include "Model/Target.h"

namespace atomcheck {

/// The instructions that give one atomic its scope and ordering.
struct OrderEvidence {
  /// The widest scope that the access is good for; unknown for a fence.
  Scope AccessScope = Scope::Unknown;
  /// The fences on each side. For an atomic that is a fence, both hold the same.
  std::vector<Atomic> Before, After;
};

/// Sets the site's emitted scope and ordering. Where the hardware needs no instruction of its own
/// for something that was asked for, that counts as provided.
void readMemoryOrder(Site &S, const Target &T, const std::optional<OrderEvidence> &Seen);

} // namespace atomcheck
