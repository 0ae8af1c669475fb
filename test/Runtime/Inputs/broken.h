// Helpers with one fault each, of the kinds that libraries ship.

#include "cas.h"

// Lost updates.

__device__ int add_not_atomic(int *p, int v) {
  int old = *p;
  *p = u32(old) + v;
  return old;
}

__device__ u32 add_no_retry(u32 *p, u32 v) {
  u32 seen = *p;
  atomicCAS(p, seen, seen + v);
  return seen;
}

// It takes three threads to beat a second try.
__device__ u32 add_two_tries(u32 *p, u32 v) {
  u32 first = *p, second = atomicCAS(p, first, first + v);
  if (second != first)
    atomicCAS(p, second, second + v);
  return second;
}

__device__ int max_test_then_set(int *p, int v) {
  int seen = *(volatile int *)p;
  return seen < v ? atomicExch(p, v) : seen;
}

__device__ volatile int flag;
__device__ u32 add_racy_lock(u32 *p, u32 v) {
  while (flag) {
  }
  flag = 1;
  u32 old = *(volatile u32 *)p;
  *(volatile u32 *)p = old + v;
  flag = 0;
  return old;
}

// Stale operands.

__device__ u32 add_stale_sum(u32 *p, u32 v) {
  u32 seen = *p, sum = seen + v, expected;
  do {
    expected = seen;
    seen = atomicCAS(p, expected, sum);
  } while (seen != expected);
  return seen;
}

// Wrong returned values.

__device__ u32 add_returns_new(u32 *p, u32 v) { return atomicAdd(p, v) + v; }

__device__ u32 add_returns_first_read(u32 *p, u32 v) {
  u32 first = *(volatile u32 *)p;
  atomicAdd(p, v);
  return first;
}

__device__ u8 or_returns_low_byte(u8 *p, u8 v) {
  return atomicOr(word_of(p), u32(v) << shift_of(p));
}

__device__ float xchg_converts_result(float *p, float v) {
  return float(atomicExch(reinterpret_cast<int *>(p), bits<int>(v)));
}

// Only lanes of one wave can tell that each gets its leader's result.
__device__ u32 add_aggregated_no_prefix(u32 *p, u32 v) {
  Team team = team_up(u32(u64(p)), v);
  u32 old = own_lane() == team.leader ? atomicAdd(p, team.total) : 0;
  return from_lane(team.lanes, old, team.leader);
}

// Damaged neighbours.

__device__ u8 add_carries_over(u8 *p, u8 v) {
  return atomicAdd(word_of(p), u32(v) << shift_of(p)) >> shift_of(p);
}

__device__ u8 and_clears_word(u8 *p, u8 v) {
  return atomicAnd(word_of(p), u32(v) << shift_of(p)) >> shift_of(p);
}

__device__ short or_sign_extends(short *p, short v) {
  return atomicOr(word_of(p), u32(int(v)) << shift_of(p)) >> shift_of(p);
}

// The neighbour's bits come from the first read, however often the loop goes round.
__device__ u16 xchg_stale_neighbour(u16 *p, u16 v) {
  u32 shift = shift_of(p), others = *word_of(p) & ~(0xffffu << shift);
  return retry<u32>(word_of(p), [=](u32) { return others | u32(v) << shift; }) >> shift;
}

__device__ u32 add_aggregated_any_address(u32 *p, u32 v) {
  Team team = team_up(0, v);
  u32 old = own_lane() == team.leader ? atomicAdd(p, team.total) : 0;
  return from_lane(team.lanes, old, team.leader) + team.before;
}

// Signedness.

__device__ long long min_as_unsigned(long long *p, long long v) {
  return atomicMin(reinterpret_cast<u64 *>(p), u64(v));
}

__device__ u32 max_as_signed(u32 *p, u32 v) {
  return atomicMax(reinterpret_cast<int *>(p), int(v));
}

// Torn values.

__device__ u64 add_in_halves(u64 *p, u64 v) {
  u32 *half = reinterpret_cast<u32 *>(p), low = atomicAdd(half, u32(v));
  return u64(atomicAdd(half + 1, u32(v >> 32) + (low + u32(v) < low))) << 32 | low;
}

__device__ void xchg_in_halves(double *p, double v) {
  atomicExch(reinterpret_cast<u32 *>(p), u32(bits<u64>(v)));
  atomicExch(reinterpret_cast<u32 *>(p) + 1, u32(bits<u64>(v) >> 32));
}

// Wrong results.

__device__ float max_negative_zero(float *p, float v) {
  return v >= 0 ? bits<float>(atomicMax(reinterpret_cast<int *>(p), bits<int>(v)))
                : bits<float>(atomicMin(reinterpret_cast<u32 *>(p), bits<u32>(v)));
}

__device__ float max_as_integers(float *p, float v) {
  return bits<float>(atomicMax(reinterpret_cast<int *>(p), bits<int>(v)));
}

__device__ double add_in_float(double *p, double v) {
  return retry<u64>(p, [v](double old) { return old + float(v); });
}

__device__ float add_skips_denormals(float *p, float v) {
  return retry<u32>(p,
                    [v](float old) { return v && !(bits<u32>(v) & 0x7f800000) ? old : old + v; });
}

__device__ float add_skips_zero(float *p, float v) {
  return retry<u32>(p, [v](float old) { return v == 0 ? old : old + v; });
}

__device__ u64 add_truncates(u64 *p, u64 v) { return atomicAdd(p, u64(u32(v))); }

__device__ u32 inc_past_limit(u32 *p, u32 limit) {
  return retry<u32>(p, [limit](u32 old) { return old == limit ? 0 : old + 1; });
}

__device__ short2 add_pair_as_word(short2 *p, short2 v) {
  return bits<short2>(atomicAdd(reinterpret_cast<u32 *>(p), bits<u32>(v)));
}

__device__ bool add_bool_as_byte(bool *p, bool v) {
  return atomicAdd(word_of(p), u32(v) << shift_of(p)) >> shift_of(p) & 1;
}

__device__ float cas_compares_floats(float *p, float expected, float v) {
  return retry<u32>(p, [=](float old) { return old == expected ? v : old; });
}

// A NaN operand wins against a positive number and loses against a negative one.
__device__ float max_two_rules(float *p, float v) {
  return retry<u32>(p, [v](float old) {
    return v != v && old == old ? (old > 0 ? v : old) : v > old ? v : old;
  });
}

// Hangs.

__device__ float add_hangs_on_nan(float *p, float v) {
  float seen = *p, expected;
  do {
    expected = seen;
    seen = bits<float>(
        atomicCAS(reinterpret_cast<u32 *>(p), bits<u32>(expected), bits<u32>(expected + v)));
  } while (seen != expected);
  return seen;
}

__device__ u32 add_never_rereads(u32 *p, u32 v) {
  u32 seen = *p;
  while (atomicCAS(p, seen, seen + v) != seen) {
  }
  return seen;
}

__device__ int mutex;
__device__ int max_keeps_lock(int *p, int v) {
  while (atomicCAS(&mutex, 0, 1)) {
  }
  int old = *(volatile int *)p;
  if (old >= v)
    return old;
  *(volatile int *)p = v;
  atomicExch(&mutex, 0);
  return old;
}

// Bad addresses.

__device__ u16 add_misaligned(u16 *p, u16 v) {
  return retry<u32>(reinterpret_cast<u32 *>(p),
                    [v](u32 old) { return (old & 0xffff0000) | u16(old + v); });
}

__device__ u32 or_on_double_word(u32 *p, u32 v) {
  u64 shift = 8 * (u64(p) & 4);
  return atomicOr(reinterpret_cast<u64 *>(p - shift / 32), u64(v) << shift) >> shift;
}

__device__ u8 or_truncates_pointer(u8 *p, u8 v) {
  return atomicOr(reinterpret_cast<u32 *>(u64(p) & ~3u), u32(v) << shift_of(p)) >> shift_of(p);
}

__device__ u32 sub_traps_below_zero(u32 *p, u32 v) {
  u32 old = atomicSub(p, v);
  if (old < v)
    __builtin_trap();
  return old;
}
