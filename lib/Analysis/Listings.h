// The excerpts of IR, PTX and machine code that show one site.
#pragma once

#include "Analysis/Matching.h"
#include "Reader/IRText.h"

namespace atomcheck {

void addListings(Site &S, const Match &M, const Observed &Seen, const IRText *IR,
                 const IRText *Expanded);

} // namespace atomcheck
