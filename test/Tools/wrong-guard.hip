// HIP leaves __CUDA_ARCH__ undefined, so a fallback for old NVIDIA GPUs hides AMD's instruction.
//
// RUN: exits 1 %inspect %s --arch gfx90a,gfx942,sm_50,sm_80 --fail-on hidden-native | FileCheck %s

#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif

#if __CUDA_ARCH__ < 600
__device__ inline double gpu_add(double *p, double v) {
  auto *word = reinterpret_cast<unsigned long long *>(p);
  unsigned long long seen = *word, expected;
  do {
    expected = seen;
    // CHECK: :[[#CAS:@LINE+1]] from line [[@LINE+11]] add f64 global cas-loop/source cas-loop/source unknown -
    seen = atomicCAS(word, expected, __double_as_longlong(__longlong_as_double(expected) + v));
  } while (seen != expected);
  return __longlong_as_double(seen);
}
#else
__device__ inline double gpu_add(double *p, double v) { return atomicAdd(p, v); }
#endif

__global__ void scatter(double *out, const int *index, const double *in) {
  // CHECK-NEXT: add f64 global - - - native
  gpu_add(&out[index[threadIdx.x]], in[threadIdx.x]);
}

// CHECK: remark: unknown: {{.*}}stops at PTX; the PTX has a CAS loop (sm_50)
// CHECK: :[[#CAS]]:{{.*}} error: {{.*}}native f64 add would do (gfx90a, gfx942) [hidden-native]
