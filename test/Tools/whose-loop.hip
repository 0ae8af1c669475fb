// A loop around the vendor's atomicCAS is the user's, though its closing jump has the header's line.
//
// RUN: %inspect %s --arch gfx90a,gfx942,gfx1100 | FileCheck %s --implicit-check-not=remark:

#include <hip/hip_runtime.h>

__global__ void lower(unsigned long long *p, unsigned long long v) {
  v += threadIdx.x;
  for (unsigned long long seen = __atomic_load_n(p, __ATOMIC_RELAXED), found; v < seen; seen = found)
    // CHECK: :[[@LINE+1]]:{{.*}} remark: cas-loop/source: the loop is written in the source; {{.*}}u64 min (gfx90a, gfx942, gfx1100)
    if ((found = atomicCAS(p, seen, v)) == seen)
      break;
}

// CHECK: :[[@LINE+1]]:{{.*}} remark: cas-loop/source: the loop is written in the vendor's header
__global__ void vendor(double *p, double *v) { atomicMax(p + threadIdx.x, v[threadIdx.x]); }
// CHECK: remark: cas-loop/source: the loop is written in the vendor's header
