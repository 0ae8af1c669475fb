// Taking inspect's advice turns its gate green: the loop that atomics.h keeps for a NaN in memory
// does not count. A loop of that header that every call runs still does.
//
// RUN: %inspect %s --arch sm_90 --fail-on cas-loop,warning -- -I%include
// RUN: exits 1 %inspect %s --arch gfx90a --fail-on cas-loop -- -I%include | FileCheck %s

#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif
#include <atomcheck/atomics.h>

__global__ void peak(float *out, const float *in) {
  // CHECK: :[[@LINE+3]]:3: remark: cas-loop/source: the loop is written in atomics.h
  // CHECK: :[[@LINE+2]]:3: error: cas-loop/source
  // CHECK: :[[@LINE+1]]:3: note: atomcheck::memory::coarse_grained lets this be one instruction
  atomcheck::fetch_max(out + threadIdx.x, in[threadIdx.x]);
}
