// Pairs what the source asked for with what the machine code holds.
#pragma once

#include "Attribution/Evidence.h"
#include "Attribution/Observation.h"

namespace atomcheck {

/// One atomic's request and instructions. Each machine atomic performs exactly one match.
struct Match {
  Request Asked;
  Level From = Level::IR;
  /// The block of the IR that holds each copy of the request, such as those of an unrolled loop.
  llvm::SmallVector<unsigned, 1> Blocks = {};
  /// The instructions that perform it, one for each copy or path.
  std::vector<const Observation *> Performers = {};
  /// The fences, plain accesses and calls at the same location.
  std::vector<const Observation *> Companions = {};
  /// If it was merged, the instructions are those of its twin.
  enum Fate Fate = Fate::Compiled;
};

/// `Source` is null where there is no IR.
std::vector<Match> match(const SourceFunction *Source, const Observed &Seen);

} // namespace atomcheck
