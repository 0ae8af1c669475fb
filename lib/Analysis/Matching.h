// Pairs what the source asked for with what the machine code holds.
#pragma once

#include "Analysis/Observation.h"

namespace atomcheck {

/// The stage that a request was read from.
enum class Level : uint8_t { IR, Ptx, Machine };

/// One site's worth of evidence. Each machine atomic is in exactly one match.
struct Match {
  Request Asked;
  Level From = Level::IR;
  /// The instructions that perform it, one for each copy or path.
  std::vector<const Observation *> Main;
  /// The fences, plain accesses and calls at the same location.
  std::vector<const Observation *> Beside;
  /// The match that holds the instruction, if a compiler merged this atomic with another.
  std::optional<size_t> MergedInto;
};

std::vector<Match> match(llvm::ArrayRef<Request> FromIR, const Observed &Seen);

} // namespace atomcheck
