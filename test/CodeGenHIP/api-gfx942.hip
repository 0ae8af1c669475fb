// On gfx942, whose float instructions work on all of the device's memory, HIP's safe and packed
// adds are native.

// REQUIRES: hip-headers
// RUN: %real_hip --offload-arch=gfx942 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %real_hip --offload-arch=gfx942 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %real_hip --offload-arch=gfx942 %s | %check_isa %s --check-prefix=ISA

#include <hip/hip_runtime.h>

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

// CHECK-LABEL: safe_f32{{[(:]}}
// IR: atomicrmw fadd {{.*}}, float {{.*}} syncscope("agent{{.*}}") monotonic
// ISA: global_atomic_add_f32
extern "C" __global__ void safe_f32(float *p, float *v) {
  *v = safeAtomicAdd(p + threadIdx.x, *v);
}

// CHECK-LABEL: packed_f16{{[(:]}}
// IR: {{atomicrmw fadd|call .*atomic.fadd}}{{.*}}<2 x half>
// ISA: {{global|flat}}_atomic_pk_add_f16
extern "C" __global__ void packed_f16(__half2 *p, __half2 *v) {
  *v = unsafeAtomicAdd(p + threadIdx.x, *v);
}

// CHECK-LABEL: packed_bf16{{[(:]}}
// IR: {{atomicrmw fadd|call .*atomic.fadd}}{{.*}}<2 x {{bfloat|i16}}>
// ISA: {{global|flat}}_atomic_pk_add_bf16
extern "C" __global__ void packed_bf16(__hip_bfloat162 *p, __hip_bfloat162 *v) {
  *v = unsafeAtomicAdd(p + threadIdx.x, *v);
}
