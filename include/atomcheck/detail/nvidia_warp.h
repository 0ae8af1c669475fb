// NVIDIA GPUs: the warp operations of the CAS loop. They exist from sm_70 on.
#ifndef ATOMCHECK_DETAIL_NVIDIA_WARP_H
#define ATOMCHECK_DETAIL_NVIDIA_WARP_H

#include "nvidia.h"

namespace atomcheck::detail::target {

using lane_mask = u32;

constexpr bool has_teams = arch >= 700;

/// The fewest lanes that are worth lining up after \p losses losses in shared memory, where a
/// further try costs little. Measured on an H200.
ATOMCHECK_DEVICE u32 crowd_in_shared(u32 losses) { return losses < 3 ? 24 : 14; }

ATOMCHECK_DEVICE u32 lane() {
#ifdef __NVCC__
  u32 id;
  asm("mov.u32 %0, %%laneid;" : "=r"(id));
  return id;
#else
  return __nvvm_read_ptx_sreg_laneid();
#endif
}

ATOMCHECK_DEVICE lane_mask active_lanes() {
  return ATOMCHECK_NVCC_OR_CLANG(__activemask, __nvvm_activemask)();
}

ATOMCHECK_DEVICE lane_mask ballot(lane_mask lanes, bool vote) {
  return ATOMCHECK_NVCC_OR_CLANG(__ballot_sync, __nvvm_vote_ballot_sync)(lanes, vote);
}

ATOMCHECK_DEVICE u32 shuffle(lane_mask lanes, u32 v, u32 from) {
  return ATOMCHECK_NVCC_OR_CLANG(__shfl_sync(lanes, v, from),
                                 __nvvm_shfl_sync_idx_i32(lanes, v, from, 31));
}

/// Those of \p lanes that have the same \p address as this lane.
ATOMCHECK_DEVICE lane_mask match(lane_mask lanes, const void *address) {
  return ATOMCHECK_NVCC_OR_CLANG(__match_any_sync, __nvvm_match_any_sync_i64)(lanes, u64(address));
}

ATOMCHECK_DEVICE u32 count(lane_mask lanes) {
  return ATOMCHECK_NVCC_OR_CLANG(__popc, __builtin_popcount)(lanes);
}

/// At least the largest \p turn among \p lanes.
ATOMCHECK_DEVICE u32 last_turn(lane_mask lanes, [[maybe_unused]] u32 turn) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  return ATOMCHECK_NVCC_OR_CLANG(__reduce_max_sync(lanes, turn),
                                 __nvvm_redux_sync_umax(turn, lanes));
#else
  return count(ballot(lanes, turn > 0));
#endif
}

ATOMCHECK_DEVICE u32 highest(lane_mask lanes) {
  return 31 - ATOMCHECK_NVCC_OR_CLANG(__clz, __builtin_clz)(lanes);
}

ATOMCHECK_DEVICE void reconverge(lane_mask lanes) {
  ATOMCHECK_NVCC_OR_CLANG(__syncwarp, __nvvm_bar_warp_sync)(lanes);
}

/// Waits a random time between tries, in proportion to how long the last try took: that grows with
/// the queue in front of the word. The constants were measured on an H200.
class backoff {
public:
  /// Returns whether it waited so long that the word is worth reading again.
  ATOMCHECK_DEVICE bool wait(u32 losses) {
    constexpr u32 nap_ns = 200, nap_cycles = 400, most_doublings = 4, most_naps = 1024;
    u32 now = cycles(), naps = 0;
    if (losses > 1) {
      u32 window = (now - since) / nap_cycles << least(losses - 2, most_doublings);
      naps = u64(now * 2654435761u) * least(window, most_naps) >> 32;
    }
    // One long sleep would end on a coarse tick of the timer, together with every other warp's.
#pragma unroll 1
    for (u32 i = 0; i < naps; ++i)
      ATOMCHECK_NVCC_OR_CLANG(__nanosleep, __nvvm_nanosleep)(nap_ns);
    since = cycles();
    return naps >= 4;
  }

private:
  static ATOMCHECK_DEVICE u32 least(u32 a, u32 b) { return a < b ? a : b; }
  static ATOMCHECK_DEVICE u32 cycles() {
    return ATOMCHECK_NVCC_OR_CLANG(clock, __nvvm_read_ptx_sreg_clock)();
  }

  u32 since = 0;
};

} // namespace atomcheck::detail::target

#undef ATOMCHECK_NVCC_OR_CLANG

#endif // ATOMCHECK_DETAIL_NVIDIA_WARP_H
