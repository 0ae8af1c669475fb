// CUDA's atomicAdd(float*) is one native instruction in global memory. CUDA documents that it
// flushes denormals, so no denormal mode calls for a loop.

// REQUIRES: cuda-headers
// RUN: %real_cuda --offload-arch=sm_90 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %real_cuda --offload-arch=sm_80 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %real_cuda --offload-arch=sm_80 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_80 < %t.ptx | %check_sass %s --check-prefix=SASS
// RUN: %real_cuda --offload-arch=sm_90 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_90 < %t.ptx | %check_sass %s --check-prefix=SASS

// CHECK-LABEL: histogram{{[(:]}}
// IR: atomicrmw fadd ptr {{.*}}, float
// PTX: atom{{.*}}.add.f32
// SASS: {{REDG?}}.E.ADD.F32.FTZ.RN.STRONG
extern "C" __global__ void histogram(float *bins, const unsigned *bin_of, const float *weight) {
  atomicAdd(&bins[bin_of[threadIdx.x]], weight[threadIdx.x]);
}

// CHECK-LABEL: result_used{{[(:]}}
// IR: atomicrmw fadd ptr {{.*}}, float
// PTX: atom{{.*}}.add.f32
// SASS: ATOMG.E.ADD.F32.FTZ.RN.STRONG
extern "C" __global__ void result_used(float *p, float *v) {
  *v = atomicAdd(p + threadIdx.x, *v);
}
