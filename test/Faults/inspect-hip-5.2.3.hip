// inspect names the intrinsic that HIP 5.2.3 leaves undefined under Clang 19, without a link.
//
// REQUIRES: clang-19-with-hip-5.2.3
// RUN: exits 1 atomcheck inspect --no-cache --compiler clang++-19 %s --arch gfx90a \
// RUN:   --fail-on unresolved-intrinsic -- --rocm-path=%deps/rocm-5.2.3 | FileCheck %s

#include <hip/hip_runtime.h>

__global__ void count(unsigned *bins, unsigned limit) {
  // CHECK: :[[@LINE+2]] inc u32 {{.*}} call
  // CHECK: :[[@LINE+1]]:3: error: {{.*}}'llvm.amdgcn.atomic.inc.i32.p0i32'{{.*}}[unresolved-intrinsic]
  atomicInc(bins + threadIdx.x, limit);
}
