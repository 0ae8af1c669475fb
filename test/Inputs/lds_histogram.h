// Counters of a histogram in LDS or shared memory. atomicInc and atomicDec take a limit at which
// they wrap, not an amount. Each function returns the old value.

#pragma once
#include "vendor.h"

// old >= limit ? 0 : old + 1
__device__ inline unsigned count_up(unsigned *bin, unsigned limit) { return atomicInc(bin, limit); }

// old == 0 || old > limit ? limit : old - 1
__device__ inline unsigned count_down(unsigned *bin, unsigned limit) {
  return atomicDec(bin, limit);
}

__device__ inline unsigned count_by_add(unsigned *bin, unsigned amount) {
  return atomicAdd(bin, amount);
}

// Wrong: written as if it were count_by_add(bin, 1), but the bin goes 0, 1, 0, 1.
__device__ inline unsigned count_limit_one(unsigned *bin, unsigned /*amount*/) {
  return atomicInc(bin, 1u);
}
