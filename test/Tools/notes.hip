// What depends on facts that the code does not show is a note: given once, and never a failure.
// So is an atomic that is never compiled, which must not read as "no atomics".
//
// RUN: %inspect %s --arch gfx90a,gfx942 --fail-on warning | FileCheck %s --implicit-check-not=note:
// RUN: %inspect %s --arch gfx90a -- -DNO_KERNEL | FileCheck %s --check-prefix=UNUSED
// UNUSED: unknown: its function was never compiled

#include <hip/hip_runtime.h>

#ifndef NO_KERNEL
__global__ void count(unsigned *n, double *sum) {
  // CHECK: notes.hip:[[@LINE+1]]:3: note: {{.*}}(gfx90a, gfx942) [inc-limit-one]
  atomicInc(n + threadIdx.x, 1);
  atomicInc(n + threadIdx.x + 64, 1);
  // CHECK: notes.hip:[[@LINE+1]]:3: note: {{.*}}(gfx90a) [fine-grained-no-op]
  atomicAdd(sum + threadIdx.x, 1.0);
  atomicAdd(sum + threadIdx.x + 64, 1.0);
}
#endif

/* atomicAdd(p, 1) in a comment is nothing, and neither is a declaration. */
__device__
char atomicAdd(char *p, char v);

// CHECK: notes.hip:[[@LINE+1]]: note: this atomic has no verdict: its template is never{{.*}}[not-compiled]
template <class T> __device__ void unused(T *p) { atomicAdd(p, 1); }
