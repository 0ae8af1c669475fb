// What the hand-written helpers beside this file share. All of it is right.

#pragma once
#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif

using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned;
using u64 = unsigned long long;

template <class To, class From> __device__ To bits(From from) {
  To to;
  __builtin_memcpy(&to, &from, sizeof to);
  return to;
}

// Replaces a 4- or 8-byte value by update(old), and returns the old one.
template <class Word, class T, class Update> __device__ T retry(T *p, Update update) {
  Word *word = reinterpret_cast<Word *>(p), seen = *word, expected;
  do {
    expected = seen;
    seen = atomicCAS(word, expected, bits<Word>(T(update(bits<T>(expected)))));
  } while (seen != expected);
  return bits<T>(seen);
}

// The aligned word around a narrow element, and the element's first bit in it.
__device__ inline u32 *word_of(void *p) {
  return reinterpret_cast<u32 *>(static_cast<char *>(p) - (reinterpret_cast<u64>(p) & 3));
}
__device__ inline u32 shift_of(void *p) { return 8 * (reinterpret_cast<u64>(p) & 3); }

// The lanes that run together, and a value from one of them.
#ifdef __HIP__
__device__ inline u64 active_lanes() { return __ballot(1); }
__device__ inline u32 own_lane() { return __lane_id(); }
__device__ inline u32 from_lane(u64, u32 value, int lane) { return __shfl(value, lane); }
#else
__device__ inline u64 active_lanes() { return __activemask(); }
__device__ inline u32 own_lane() { return threadIdx.x % 32; }
__device__ inline u32 from_lane(u64 lanes, u32 value, int lane) {
  return __shfl_sync(lanes, value, lane);
}
#endif

// What the lanes that use one address add up to: all of them, and those before this one.
struct Team {
  u64 lanes;
  int leader;
  u32 total, before;
};

__device__ inline Team team_up(u32 address, u32 v) {
  Team team = {active_lanes(), -1, 0, 0};
  for (u64 rest = team.lanes; rest; rest &= rest - 1) {
    int lane = __ffsll(rest) - 1;
    u32 its_address = from_lane(team.lanes, address, lane), its_v = from_lane(team.lanes, v, lane);
    if (its_address != address)
      continue;
    team.leader = team.leader < 0 ? lane : team.leader;
    team.total += its_v;
    team.before += lane < own_lane() ? its_v : 0;
  }
  return team;
}
