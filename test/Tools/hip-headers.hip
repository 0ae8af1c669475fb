// On HIP's own headers, the table names the user's line, and each fix offered was seen to work.
//
// RUN: %inspect %s --arch gfx90a,gfx942 --fixes | FileCheck %s --implicit-check-not=fix:
// RUN: %inspect %s --arch gfx90a --runtime | FileCheck %s --check-prefix=RUNTIME
// RUNTIME: hip-headers.hip:25 cas i64 global

#include <hip/hip_runtime.h>

// CHECK:      location atomic gfx90a gfx942
// CHECK-NEXT: accumulate(float*, double*, float const*)
__global__ void accumulate(float *sum, double *peak, const float *in) {
  __shared__ float tile[64];
  int t = threadIdx.x;
  tile[t] = 0;
  __syncthreads();
  // CHECK-NEXT: hip-headers.hip:[[@LINE+1]] add f32 shared native native
  atomicAdd(&tile[t % 7], in[t]);
  __syncthreads();
  // CHECK-NEXT: hip-headers.hip:[[#SUM:@LINE+1]] add f32 global cas-loop/compiler native
  atomicAdd(&sum[t], tile[t]);
  // CHECK-NEXT: hip-headers.hip:[[#PEAK:@LINE+1]] max f64 global cas-loop/source cas-loop/source
  atomicMax(&peak[t], double(in[t]));
  // The atomics behind printf are the runtime library's, and stay hidden.
  // CHECK-EMPTY:
  printf("%d", t);
}

// CHECK:      :[[#SUM]]:3: remark: cas-loop/compiler: the native f32 add flushes denormals{{.*}}(gfx90a)
// CHECK-NEXT: fix: Native with -fatomic-ignore-denormal-mode, which lets float atomics flush
// CHECK-NEXT: fix: Native with -munsafe-fp-atomics
// CHECK-NEXT: fix: Native with -fgpu-flush-denormals-to-zero
// CHECK:      :[[#PEAK]]:3: remark: cas-loop/source: the loop is written in the vendor's header; this target has a native f64 max (gfx90a, gfx942)
// CHECK-NEXT: fix: Native with -fatomic-ignore-denormal-mode{{.*}}NaN
// CHECK-NEXT: fix: Native with -munsafe-fp-atomics
