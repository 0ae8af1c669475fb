// From sm_90 on, CUDA's atomicAdd on a float2 or a float4 in global memory is one vector
// instruction.

// REQUIRES: cuda-headers
// RUN: %real_cuda --offload-arch=sm_90 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_90 < %t.ptx | %check_sass %s --check-prefix=SASS

// CHECK-LABEL: two_floats{{[(:]}}
// PTX: atom{{.*}}.add.v2.f32
// SASS: {{ATOMG?}}.E.ADD.F32x2.FTZ.RN.STRONG.GPU
extern "C" __global__ void two_floats(float2 *p, float2 *v) {
  *v = atomicAdd(p + threadIdx.x, *v);
}

// CHECK-LABEL: four_floats{{[(:]}}
// PTX: atom{{.*}}.add.v4.f32
// SASS: {{ATOMG?}}.E.ADD.F32x4.FTZ.RN.STRONG.GPU
extern "C" __global__ void four_floats(float4 *p, float4 *v) {
  *v = atomicAdd(p + threadIdx.x, *v);
}
