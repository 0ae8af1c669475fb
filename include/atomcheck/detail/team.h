// The lanes of a warp or wave that update the same word, lined up so that one CAS serves them all.
//
// Each lane's step applies to the result of the lane before it, and the last lane stores the
// outcome. Every lane returns what it would have seen had they gone one by one.
#ifndef ATOMCHECK_DETAIL_TEAM_H
#define ATOMCHECK_DETAIL_TEAM_H

#include "target.h"

namespace atomcheck::detail {

/// A lane on its own.
struct loner {
  template <class Word, class Step> ATOMCHECK_DEVICE Word relay(Word &seen, Step &) { return seen; }
  ATOMCHECK_DEVICE bool stores() const { return true; }
  template <class Word> ATOMCHECK_DEVICE void share(Word &, Word) {}
};

/// The teams of one warp move in step: all of `lanes` call each function together.
class team {
public:
  ATOMCHECK_DEVICE team(target::lane_mask lanes, const void *word) : lanes(lanes) {
    u32 self = target::lane();
    target::lane_mask members = target::match(lanes, word);
    target::lane_mask earlier = members & ((target::lane_mask(1) << self) - 1);
    turn = target::count(earlier);
    turns = target::last_turn(lanes, turn);
    previous = earlier ? target::highest(earlier) : self;
    last = target::highest(members);
    is_last = last == self;
  }

  ATOMCHECK_DEVICE bool stores() const { return is_last; }

  template <class T> ATOMCHECK_DEVICE T from_last(T v) const { return shuffle(v, last); }

  /// Agrees on \p seen, and returns what it has become when this lane's turn comes. The step need
  /// be neither associative nor the same in each lane.
  template <class Word, class Step> ATOMCHECK_DEVICE Word relay(Word &seen, Step &step) const {
    Word before = seen = from_last(seen);
#pragma unroll 1
    for (u32 now = 1; now <= turns; ++now) {
      Word handed = shuffle(step(before), previous);
      before = turn == now ? handed : before;
    }
    return before;
  }

  /// Tells the team what its CAS \p found, and lets the teams that succeeded leave.
  template <class Word> ATOMCHECK_DEVICE void share(Word &found, Word seen) {
    found = from_last(found);
    lanes = target::ballot(lanes, !(found == seen));
  }

  /// The steps of the earlier lanes as one, by a scan that doubles its reach each round.
  template <class Step> ATOMCHECK_DEVICE Step earlier_steps(Step step) const {
    Step handed = shuffle(step, previous);
    Step earlier = turn ? handed : Step{};
    u32 from = previous;
#pragma unroll 1
    for (u32 reach = 1; reach < turns; reach *= 2) {
      // The first lane holds the empty step and names itself, so a jump past it adds nothing.
      earlier = shuffle(earlier, from).then(earlier);
      from = shuffle(from, from);
    }
    return earlier;
  }

private:
  template <class T> ATOMCHECK_DEVICE T shuffle(T v, u32 from) const {
    auto words = bit_cast<array<u32, sizeof(T) / 4>>(v);
#pragma unroll
    for (u32 &word : words.at)
      word = target::shuffle(lanes, word, from);
    return bit_cast<T>(words);
  }

  target::lane_mask lanes;
  u32 turn, turns, previous, last;
  bool is_last;
};

} // namespace atomcheck::detail

#endif // ATOMCHECK_DETAIL_TEAM_H
