// A call of atomics.h is one site, with the operation and type that it asks for. Taking inspect's
// advice turns its gate green: a loop that the header keeps for a rare case does not count. One that
// every call runs still does. The header needs no -I, and a project's own copy is known for what it is.
//
// RUN: %inspect %s --arch gfx942,sm_90 --fail-on cas-loop,warning | FileCheck %s --check-prefixes=CHECK,GREEN
// RUN: %if nvcc %{ atomcheck inspect --no-cache --compiler %nvcc %s --arch sm_90 --fail-on cas-loop \
// RUN:   | FileCheck %s --check-prefixes=CHECK,GREEN %}
// RUN: %inspect %s --arch gfx942 -- -O0 | FileCheck %s --check-prefix=UNOPTIMISED
// RUN: rm -rf %t && mkdir -p %t/vendored && cp -r %include/atomcheck %t/vendored
// RUN: exits 1 %inspect %s --arch gfx90a --fail-on cas-loop -- -I%t/vendored | FileCheck %s --check-prefixes=CHECK,RED

#ifdef __HIP__
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>
#else
#include <cuda_fp16.h>
#endif
#include <atomcheck/atomics.h>

__global__ void peak(float *high, double *low, __half *sum, float2 *pair, const float *in) {
  unsigned i = threadIdx.x;
  // CHECK: peak(float*, double*, __half*, {{.*}}float
  // CHECK-NEXT: :[[#MAX:@LINE+1]] max f32 global
  atomcheck::fetch_max(high + i, in[i]);
  // CHECK-NEXT: :[[@LINE+1]] min f64 global
  atomcheck::fetch_min(low + i, in[i]);
  // CHECK-NEXT: :[[@LINE+1]] add f16 global
  atomcheck::scatter_add(sum, 99, i, sum[99]);
  // CHECK-NEXT: :[[#ADD:@LINE+1]] add v2f32 global
  atomcheck::fetch_add(pair + i, pair[99]);
}
// CHECK-EMPTY:

// UNOPTIMISED: max f32 generic mixed
// UNOPTIMISED-NEXT: min f64 generic mixed

// GREEN: :[[#MAX]]:3: remark: mixed/source (global native, global cas-loop): atomics.h loops only when memory holds a NaN
// GREEN: remark: {{.*}} atomics.h loops only at an end of the array
// GREEN: sm_90: 1 native, 3 mixed

// RED: :[[#MAX]]:3: remark: cas-loop/source: the loop is written in atomics.h; the address may be in fine-grained
// RED: :[[#MAX]]:3: error: cas-loop/source for max f32 global
// RED: :[[#ADD]]:3: note: atomcheck::memory::coarse_grained lets this be native
