// A double add with a CAS fallback for NVIDIA GPUs before sm_60, behind two different guards.
// Both give right results. Only one of them lets an AMD GPU use its instruction.

#pragma once
#include "vendor.h"

__device__ inline double add_by_cas(double *p, double v) {
  auto *word = reinterpret_cast<unsigned long long *>(p);
  unsigned long long seen = *word, expected;
  do {
    expected = seen;
    seen = atomicCAS(word, expected, __double_as_longlong(__longlong_as_double(expected) + v));
  } while (seen != expected);
  return __longlong_as_double(seen);
}

// HIP leaves __CUDA_ARCH__ undefined, which the preprocessor reads as 0.
__device__ inline double add_loose_guard(double *p, double v) {
#if __CUDA_ARCH__ < 600
  return add_by_cas(p, v);
#else
  return atomicAdd(p, v);
#endif
}

__device__ inline double add_cuda_guard(double *p, double v) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
  return add_by_cas(p, v);
#else
  return atomicAdd(p, v);
#endif
}
