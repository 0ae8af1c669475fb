// Without optimisation, atomics stay in the headers' functions and values live on the stack. The
// call graph still leads to the user's lines, and the verdicts are those of optimised code.
//
// RUN: %inspect %s --arch gfx90a -- -O0 | FileCheck %s
// RUN: %inspect %s --arch sm_80 -- -O0 | FileCheck %s
// RUN: %if nvcc %{ atomcheck inspect --no-cache --compiler %nvcc %s --arch sm_80 -- -G | FileCheck %s %}

#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif

__device__ void multiply(unsigned *p, unsigned v) {
  unsigned seen = *p, expected;
  do {
    expected = seen;
    // CHECK: kernel(unsigned int*)
    // CHECK-NEXT: :[[@LINE+1]] from line [[@LINE+6]] cas i32 {{.*}} cas-loop/source
    seen = atomicCAS(p, expected, expected * v);
  } while (seen != expected);
}

__global__ void kernel(unsigned *p) {
  multiply(p + threadIdx.x, 3);
  // CHECK-NEXT: :[[@LINE+1]] add i32 {{.*}} native
  atomicAdd(p + 1, 1);
  // CHECK-NEXT: :[[@LINE+1]] add i32 {{.*}} native
  atomicAdd(p + 2, 1);
  // CHECK-NEXT: :[[@LINE+1]] cas i32 {{.*}} cas{{$}}
  while (atomicCAS(p + 3, 0, 1) != 0) {
  }
  // CHECK-EMPTY:
}
