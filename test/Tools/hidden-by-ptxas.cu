// Each of these is one `atom` in PTX, and only the SASS shows which are loops. On sm_90, ptxas's
// line table gives the last loop the line of the conversion before it.
//
// RUN: %inspect %s --arch sm_80,sm_90 | FileCheck %s
// RUN: %if nvcc %{ atomcheck inspect --no-cache --compiler %nvcc %s --arch sm_80,sm_90 | FileCheck %s %}
// RUN: %inspect %s --arch sm_90 --show ir,expanded,ptx,isa | FileCheck %s --check-prefix=SHOW
// RUN: %inspect %s --arch sm_90 --format json | FileCheck %s --check-prefix=ASKED
// ASKED: "scope":"device","ordering":"relaxed"
// ASKED: "rule":"use-header",{{.*}}atomcheck::scatter_add

#include <cuda_fp16.h>

__global__ void tile_sum(float *out, const float *in, int *count, __half *narrow) {
  __shared__ float sum[32];
  __shared__ int hits[32];
  int t = threadIdx.x;
  if (t < 32) { sum[t] = 0; hits[t] = 0; }
  __syncthreads();
  // CHECK: :[[@LINE+1]] add f32 shared cas-loop/assembler cas-loop/assembler
  atomicAdd(&sum[t % 32], in[t]);
  // CHECK-NEXT: :[[@LINE+1]] add i32 shared native native
  atomicAdd(&hits[t % 32], count[t]);
  // CHECK-NEXT: :[[@LINE+1]] add f16 generic cas-loop/assembler cas-loop/assembler
  atomicAdd(&narrow[t], __float2half(in[t]));
  // CHECK-EMPTY:
  __syncthreads();
  if (t < 32) { out[t] = sum[t]; count[t] = hits[t]; }
}

// SHOW:      --- ir for sm_90: add f32 shared, cas-loop/assembler
// SHOW-NEXT: atomicrmw fadd
// SHOW-NEXT: --- expanded for sm_90
// SHOW-NEXT: atomicrmw fadd ptr addrspace(3)
// SHOW-NEXT: --- ptx for sm_90
// SHOW-NEXT: atom.shared.add.f32
// SHOW-NEXT: --- isa for sm_90
// SHOW-NEXT: [[#%.4x,TOP:]]: LDS
// SHOW:      ATOMS.CAST.SPIN
// SHOW:      BRA 0x[[#%x,TOP]]
