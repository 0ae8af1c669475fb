// Right helpers, in as many styles as possible. None may be taken for a broken one.

#include "cas.h"

__device__ int add_native(int *p, int v) { return atomicAdd(p, v); }
__device__ void add_no_result(u64 *p, u64 v) { atomicAdd(p, v); }
__device__ float add_flushing(float *p, float v) { return atomicAdd(p, v); }

__device__ double add_by_cas(double *p, double v) {
  return retry<u64>(p, [v](double old) { return old + v; });
}

// The carry out of the top half leaves the word; that out of the bottom half must be masked.
__device__ u16 add_half_word(u16 *p, u16 v) {
  if (shift_of(p))
    return atomicAdd(word_of(p), u32(v) << 16) >> 16;
  return retry<u32>(word_of(p), [v](u32 old) { return (old & 0xffff0000) | u16(old + v); });
}

__device__ int mutex;
__device__ long long add_under_lock(long long *p, long long v) {
  for (;;)
    if (atomicCAS(&mutex, 0, 1) == 0) {
      __threadfence();
      long long old = *(volatile long long *)p;
      *(volatile long long *)p = u64(old) + v;
      __threadfence();
      atomicExch(&mutex, 0);
      return old;
    }
}

__device__ u32 add_aggregated(u32 *p, u32 v) {
  Team team = team_up(u32(u64(p)), v);
  u32 old = own_lane() == team.leader ? atomicAdd(p, team.total) : 0;
  return from_lane(team.lanes, old, team.leader) + team.before;
}

__device__ __attribute__((noinline)) float2 add_pair(float2 *p, float2 v) {
  return retry<u64>(p, [v](float2 old) { return make_float2(old.x + v.x, old.y + v.y); });
}

__device__ int sub_by_add(int *p, int v) { return atomicAdd(p, int(-u32(v))); }

__device__ u8 or_on_word(u8 *p, u8 v) {
  return atomicOr(word_of(p), u32(v) << shift_of(p)) >> shift_of(p);
}
__device__ bool or_bool(bool *p, bool v) { return or_on_word(reinterpret_cast<u8 *>(p), v); }

__device__ u8 and_on_word(u8 *p, u8 v) {
  return atomicAnd(word_of(p), ~(u32(u8(~v)) << shift_of(p))) >> shift_of(p);
}

__device__ u32 nand_by_cas(u32 *p, u32 v) {
  return retry<u32>(p, [v](u32 old) { return ~(old & v); });
}

__device__ u64 inc_wide(u64 *p, u64 limit) {
  return retry<u64>(p, [limit](u64 old) { return old >= limit ? 0 : old + 1; });
}

__device__ double xchg_double(double *p, double v) {
  return bits<double>(atomicExch(reinterpret_cast<u64 *>(p), bits<u64>(v)));
}

__device__ u8 cas_byte(u8 *p, u8 expected, u8 v) {
  u32 shift = shift_of(p);
  return retry<u32>(word_of(p),
                    [=](u32 old) {
                      return u8(old >> shift) == expected
                                 ? (old & ~(0xffu << shift)) | u32(v) << shift
                                 : old;
                    }) >>
         shift;
}

__device__ int min_early_exit(int *p, int v) {
  int seen = *(volatile int *)p;
  return seen <= v ? seen : atomicMin(p, v);
}

__device__ float max_fmax(float *p, float v) {
  return retry<u32>(p, [v](float old) { return fmaxf(old, v); });
}
__device__ float max_compare(float *p, float v) {
  return retry<u32>(p, [v](float old) { return v > old ? v : old; });
}
__device__ double max_nan_wins(double *p, double v) {
  return retry<u64>(p, [v](double old) { return v > old || v != v ? v : old; });
}
__device__ float max_by_integers(float *p, float v) {
  return bits<int>(v) >= 0 ? bits<float>(atomicMax(reinterpret_cast<int *>(p), bits<int>(v)))
                           : bits<float>(atomicMin(reinterpret_cast<u32 *>(p), bits<u32>(v)));
}

enum class Level : int {};
__device__ Level max_enum(Level *p, Level v) {
  return Level(atomicMax(reinterpret_cast<int *>(p), int(v)));
}
