// With any Clang, inspect gives each atomic its verdict and origin at the user's own line.
//
// RUN: atomcheck inspect --no-cache --compiler %clang %s --arch gfx90a,sm_90 | FileCheck %s

#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif

__global__ void sums(unsigned long long *out, const int *index) {
  __shared__ unsigned long long tile[64];
  // CHECK: inspect.cu:[[@LINE+1]] add i64 shared native cas-loop/assembler
  unsigned long long old = atomicAdd(&tile[index[threadIdx.x]], 3);
  // CHECK-NEXT: inspect.cu:[[@LINE+1]] add i64 global native native
  atomicAdd(&out[threadIdx.x], old);
  for (unsigned long long seen; (seen = atomicCAS(&out[threadIdx.x], old, old * 3)) != old;)
    old = seen;
  // CHECK-NEXT: inspect.cu:[[@LINE-2]] cas i64 global cas-loop/source cas-loop/source
  // CHECK-EMPTY:
}
