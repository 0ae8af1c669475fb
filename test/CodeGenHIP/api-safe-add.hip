// safeAtomicAdd never uses gfx90a's float instructions, which do nothing on fine-grained memory.
// HIP documents that this holds under -munsafe-fp-atomics too.

// REQUIRES: hip-headers
// RUN: %real_hip --offload-arch=gfx90a %expand %s | %check_ir %s --check-prefix=EXPANDED
// RUN: %real_hip --offload-arch=gfx90a %s | %check_isa %s --check-prefix=ISA
// RUN: %real_hip --offload-arch=gfx90a -munsafe-fp-atomics %s | %check_isa %s --check-prefix=ISA

#include <hip/hip_runtime.h>

// CHECK-LABEL: safe_f32{{[(:]}}
// EXPANDED: cmpxchg ptr addrspace(1) %{{.*}}, i32 %
// EXPANDED: br i1 {{.*}}, label %atomicrmw.start
// ISA: global_atomic_cmpswap{{(_b32)?}} v
// ISA: s_cbranch_execnz
extern "C" __global__ void safe_f32(float *p, float *v) {
  *v = safeAtomicAdd(p + threadIdx.x, *v);
}

// CHECK-LABEL: safe_f64{{[(:]}}
// EXPANDED: cmpxchg ptr addrspace(1) %{{.*}}, i64 %
// EXPANDED: br i1 {{.*}}, label %atomicrmw.start
// ISA: global_atomic_cmpswap_{{x2|b64}} v
// ISA: s_cbranch_execnz
extern "C" __global__ void safe_f64(double *p, double *v) {
  *v = safeAtomicAdd(p + threadIdx.x, *v);
}
