// AMD GPUs: the wave operations of the CAS loop.
#ifndef ATOMCHECK_DETAIL_AMD_WAVE_H
#define ATOMCHECK_DETAIL_AMD_WAVE_H

#include "types.h"

namespace atomcheck::detail::target {

constexpr bool has_teams = true;

// The 64-lane forms serve waves of 32 too: the upper half of each mask is zero.
using lane_mask = u64;

ATOMCHECK_DEVICE u32 lane() {
  return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0));
}

ATOMCHECK_DEVICE lane_mask active_lanes() { return __builtin_amdgcn_ballot_w64(true); }

ATOMCHECK_DEVICE lane_mask ballot(lane_mask lanes, bool vote) {
  return __builtin_amdgcn_ballot_w64(vote) & lanes;
}

ATOMCHECK_DEVICE u32 shuffle(lane_mask, u32 v, u32 from) {
  return __builtin_amdgcn_ds_bpermute(from * 4, v);
}

/// Those of \p lanes, which are all the active ones, that have the same \p address as this lane.
ATOMCHECK_DEVICE lane_mask match(lane_mask lanes, const void *address) {
  u64 key = u64(address);
  lane_mask mine = 0;
  while (lanes) {
    int first = __builtin_ctzll(lanes);
    u32 low = __builtin_amdgcn_readlane(u32(key), first);
    u32 high = __builtin_amdgcn_readlane(u32(key >> 32), first);
    bool same = key == (u64(high) << 32 | low);
    lane_mask group = ballot(lanes, same);
    mine = same ? group : mine;
    lanes &= ~group;
  }
  return mine;
}

ATOMCHECK_DEVICE u32 count(lane_mask lanes) { return __builtin_popcountll(lanes); }
ATOMCHECK_DEVICE u32 highest(lane_mask lanes) { return 63 - __builtin_clzll(lanes); }

/// At least the largest \p turn among \p lanes.
ATOMCHECK_DEVICE u32 last_turn(lane_mask lanes, u32 turn) {
  u32 bound = 0;
  while (ballot(lanes, turn > bound))
    bound += bound / 4 + 1;
  return bound;
}

/// A wave has one program counter, so it needs no help to come together.
ATOMCHECK_DEVICE void reconverge(lane_mask) {}

ATOMCHECK_DEVICE u32 crowd_in_shared(u32) { return 24; }

/// Never waits: a delay that has not been measured on the hardware could only be a guess.
struct backoff {
  ATOMCHECK_DEVICE bool wait(u32) { return false; }
};

} // namespace atomcheck::detail::target

#endif // ATOMCHECK_DETAIL_AMD_WAVE_H
