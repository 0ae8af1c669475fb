// The excerpts of IR, PTX and machine code that show one atomic.
#pragma once

#include "Attribution/Matching.h"
#include "Reader/IRText.h"

namespace atomcheck {

std::array<std::string, ListingCount> listingsOf(const Match &M, const Observed &Seen,
                                                 const IRText *IR, const IRText *Expanded);

} // namespace atomcheck
