// HIP's float atomics: unsafeAtomicAdd is native, atomicAdd is native on gfx942 and on gfx90a only
// under -munsafe-fp-atomics, and atomicMax on a double is a loop in the header without that flag.

// REQUIRES: hip-headers
// RUN: %real_hip --offload-arch=gfx90a -emit-llvm %s | %check_ir %s --check-prefixes=IR,SOURCE-IR
// RUN: %real_hip --offload-arch=gfx90a %expand %s | %check_ir %s --check-prefixes=IR,GFX90A-IR
// RUN: %real_hip --offload-arch=gfx942 %expand %s | %check_ir %s --check-prefixes=IR,SOURCE-IR
// RUN: %real_hip --offload-arch=gfx90a %s | %check_isa %s --check-prefixes=ISA,ADD-LOOP,MAX-LOOP
// RUN: %real_hip --offload-arch=gfx942 %s | %check_isa %s --check-prefixes=ISA,ADD-NATIVE,MAX-LOOP
// RUN: %real_hip --offload-arch=gfx90a -munsafe-fp-atomics %s \
// RUN:   | %check_isa %s --check-prefixes=ISA,ADD-NATIVE,MAX-NATIVE

#include <hip/hip_runtime.h>

// CHECK-LABEL: unsafe_f32{{[(:]}}
// IR: {{atomicrmw fadd|call .*atomic.fadd}}{{.*}} float
// ISA: global_atomic_add_f32
extern "C" __global__ void unsafe_f32(float *p, float *v) {
  *v = unsafeAtomicAdd(p + threadIdx.x, *v);
}

// CHECK-LABEL: plain_f32{{[(:]}}
// SOURCE-IR: atomicrmw fadd {{.*}} syncscope("agent{{.*}}") monotonic, align 4
// GFX90A-IR: cmpxchg ptr addrspace(1) %{{.*}}, i32 %
// GFX90A-IR: br i1 {{.*}}, label %atomicrmw.start
// ADD-LOOP: global_atomic_cmpswap{{(_b32)?}} v
// ADD-LOOP: s_cbranch_execnz
// ADD-NATIVE: global_atomic_add_f32
extern "C" __global__ void plain_f32(float *p, float *v) {
  *v = atomicAdd(p + threadIdx.x, *v);
}

// CHECK-LABEL: max_f64{{[(:]}}
// IR: cmpxchg ptr {{.*}}, i64 {{.*}} syncscope("agent{{.*}}") monotonic monotonic, align 8
// MAX-LOOP: global_atomic_cmpswap_x2
// MAX-NATIVE: global_atomic_max_f64
extern "C" __global__ void max_f64(double *p, double *v) {
  *v = atomicMax(p + threadIdx.x, *v);
}
