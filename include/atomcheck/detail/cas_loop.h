// The one compare-and-swap loop. It compares bits, so a NaN cannot hang it.
//
// Uncontended, it is a load and a CAS. Lanes that lose go on in teams, with one CAS for each word,
// and wait between tries so that the winner's next CAS does not queue behind thousands of losers.
#ifndef ATOMCHECK_DETAIL_CAS_LOOP_H
#define ATOMCHECK_DETAIL_CAS_LOOP_H

#include "field.h"
#include "team.h"

namespace atomcheck::detail {

/// What a lane does when it has lost.
enum class on_loss {
  retry_apart, ///< Tries again while the rest of its warp goes on; suits a compare-and-swap.
  retry,       ///< Suits a step that soon has nothing left to store, as in min and max.
  team_up      ///< Suits a step that every lane has to store.
};

/// Tries until `step` has been applied, and returns true with this lane's old value in \p seen. If
/// `give_up(losses)` holds after a loss, it returns false with what memory held.
template <class Opt, bool Waits, class Who, class Word, class Step, class GiveUp>
ATOMCHECK_DEVICE bool retry(Who who, Word *word, Word &seen, Step step, GiveUp give_up) {
  [[maybe_unused]] target::backoff delay;
#pragma unroll 1
  for (u32 losses = 1;; ++losses) {
    // A store of the same bits can be left out, unless it has to release.
    if constexpr (!Opt::releases && std::is_same_v<Who, loner>)
      if (is_idle(step, seen))
        return true;
    Word before = who.relay(seen, step);
    Word after = step(before);
    Word found = who.stores() ? target::cas<Opt>(word, seen, after) : seen;
    who.share(found, seen);
    if (found == seen) {
      seen = before;
      return true;
    }
    seen = found;
    if (give_up(losses))
      return false;
    if constexpr (Waits && target::has_teams)
      if (!target::is_in<space::shared>(word) && delay.wait(losses))
        seen = target::load<Opt>(word);
  }
}

template <class Opt, on_loss Policy, class Word, class Step>
ATOMCHECK_DEVICE Word run_to_end(Word *word, Step step) {
  Word seen = target::load<Opt>(word);
  auto never = [](u32) { return false; };
  // One lane's CAS cannot order another lane's accesses, so only relaxed operations team up.
  if constexpr (Policy != on_loss::team_up || !Opt::relaxed || !target::has_teams) {
    retry<Opt, Policy == on_loss::team_up>(loner(), word, seen, step, never);
    return seen;
  } else {
    target::lane_mask losers = 0;
    auto crowded = [&](u32 losses) {
      // Shared memory answers so soon that only a merged step beats trying again, in a crowd.
      bool shared = target::is_in<space::shared>(word);
      if (shared && !composes<Step>)
        return false;
      losers = target::active_lanes();
      bool enough = target::count(losers) >= (shared ? target::crowd_in_shared(losses) : 2);
      // A team waits for all of `losers`, so they must give one answer. Where lanes in shared
      // memory take part, they may differ in their address space or their number of losses.
      return composes<Step> ? target::ballot(losers, enough) != 0 : enough;
    };
    if (retry<Opt, true>(loner(), word, seen, step, crowded))
      return seen;
    team mine(losers, word);
    if constexpr (composes<Step>) {
      Step earlier = mine.earlier_steps(step);
      if (mine.stores())
        retry<Opt, true>(loner(), word, seen, earlier.then(step), never);
      return earlier(mine.from_last(seen));
    } else {
      retry<Opt, true>(mine, word, seen, step, never);
      return seen;
    }
  }
}

/// Replaces `*word` by `step(*word)` and returns the old value.
template <class Opt, on_loss Policy, class Word, class Step>
ATOMCHECK_DEVICE Word cas_loop(Word *word, Step step) {
  if constexpr (Policy == on_loss::retry_apart || !target::has_teams) {
    return run_to_end<Opt, Policy>(word, step);
  } else {
    target::lane_mask entered = target::active_lanes();
    Word old = run_to_end<Opt, Policy>(word, step);
    // Left alone, the first lanes out run ahead, and the warp stays split in the caller's code.
    target::reconverge(entered);
    return old;
  }
}

/// cas_loop for a value of any width.
template <class Opt, on_loss Policy, class Bits, class Step>
ATOMCHECK_DEVICE Bits update(Bits *p, Step step) {
  if constexpr (sizeof(Bits) >= 4) {
    return cas_loop<Opt, Policy>(p, step);
  } else {
    field<Bits> at(p);
    auto on_word = [&](u32 old) { return at.set(old, step(at.get(old))); };
    return at.get(cas_loop<Opt, Policy>(at.word, on_word));
  }
}

/// Stores \p v if `wanted(*p)` holds, and returns the old value.
template <class Opt, on_loss Policy = on_loss::retry, class Bits, class Test>
ATOMCHECK_DEVICE Bits replace_if(Bits *p, Test wanted, Bits v) {
  if constexpr (sizeof(Bits) >= 4) {
    auto store = [&](Bits) { return v; };
    return cas_loop<Opt, Policy>(p, store_if<Test, decltype(store)>{wanted, store});
  } else {
    field<Bits> at(p);
    auto test = [&](u32 word) { return wanted(at.get(word)); };
    store_if<decltype(test), store_fields> step = {test, {at.set(0, Bits(-1)), at.set(0, v)}};
    return at.get(cas_loop<Opt, Policy>(at.word, step));
  }
}

} // namespace atomcheck::detail

#endif // ATOMCHECK_DETAIL_CAS_LOOP_H
