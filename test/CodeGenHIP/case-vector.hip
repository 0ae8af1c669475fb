// A lattice solver's vector atomics: float2 and int2 take one add for each component, short2 and
// char2 a CAS loop, and float max a CAS loop that it may never enter. double2 is in
// case-double2.hip.

// REQUIRES: hip-headers
// RUN: %real_hip --offload-arch=gfx90a -emit-llvm %s | %check_ir %s --check-prefixes=IR,NATIVE-IR
// RUN: %real_hip --offload-arch=gfx942 -emit-llvm %s | %check_ir %s --check-prefixes=IR,NATIVE-IR
// RUN: %real_hip --offload-arch=gfx90a %expand %s | %check_ir %s --check-prefixes=IR,GFX90A-IR
// RUN: %real_hip --offload-arch=gfx942 %expand %s | %check_ir %s --check-prefixes=IR,NATIVE-IR
// RUN: %real_hip --offload-arch=gfx90a %s | %check_isa %s --check-prefixes=ISA,GFX90A
// RUN: %real_hip --offload-arch=gfx942 %s | %check_isa %s --check-prefixes=ISA,GFX942

#include "vector_atomics.h"

// CHECK-LABEL: pair_of_floats{{[(:]}}
// NATIVE-IR-COUNT-2: atomicrmw fadd ptr {{.*}}, float {{.*}} monotonic, align 4
// GFX90A-IR: cmpxchg ptr addrspace(1) %{{.*}}, i32 %
// GFX90A-IR: br i1 {{.*}}, label %atomicrmw.start
// GFX90A-IR: cmpxchg ptr addrspace(1) %{{.*}}, i32 %
// GFX90A-IR: br i1 {{.*}}, label %atomicrmw.start
// GFX90A: global_atomic_cmpswap{{(_b32)?}} v
// GFX90A: s_cbranch_execnz
// GFX90A: global_atomic_cmpswap{{(_b32)?}} v
// GFX90A: s_cbranch_execnz
// GFX942-COUNT-2: global_atomic_add_f32
extern "C" __global__ void pair_of_floats(float2 *p, float2 *v) {
  *v = add_float2(p + threadIdx.x, *v);
}

// CHECK-LABEL: pair_of_ints{{[(:]}}
// IR-COUNT-2: atomicrmw add ptr {{.*}}, i32 {{.*}} monotonic, align 4
// ISA-COUNT-2: global_atomic_add v
extern "C" __global__ void pair_of_ints(int2 *p, int2 *v) {
  *v = add_int2(p + threadIdx.x, *v);
}

// CHECK-LABEL: pair_of_shorts{{[(:]}}
// IR: cmpxchg ptr {{.*}}, i32 {{.*}} syncscope("agent{{.*}}") monotonic monotonic, align 4
// IR: br i1
// ISA: global_atomic_cmpswap{{(_b32)?}} v
// ISA: s_cbranch_execnz
extern "C" __global__ void pair_of_shorts(short2 *p, short2 *v) {
  *v = add_short2(p + threadIdx.x, *v);
}

// CHECK-LABEL: pair_of_chars{{[(:]}}
// IR: and i{{32|64}} %{{.*}}, {{3|2}}
// IR: shl {{.*}}i32 65535, %
// IR: cmpxchg ptr {{.*}}, i32 {{.*}} syncscope("agent{{.*}}") monotonic monotonic, align 4
// IR: br i1
// ISA: global_atomic_cmpswap{{(_b32)?}} v
// ISA: s_cbranch_execnz
extern "C" __global__ void pair_of_chars(char2 *p, char2 *v) {
  *v = add_char2(p + threadIdx.x, *v);
}

// Both faults of the wide CAS show in its operands. It claims 4-byte alignment for the address of a
// 2-byte element, and it expects zero in the neighbour's half. test/Runtime shows what they do.
// CHECK-LABEL: pair_of_chars_wide_cas{{[(:]}}
// IR: [[ELEMENT:%.*]] = getelementptr {{.*}}{{vector_type.*|\[2 x i8\]}}, ptr
// IR: [[EXPECTED:%.*]] = zext i16 %{{.*}} to i32
// IR: cmpxchg ptr {{.*}}[[ELEMENT]], i32 [[EXPECTED]], {{.*}}, align 4
// ISA: global_atomic_cmpswap{{(_b32)?}} v
// ISA: s_cbranch_execnz
extern "C" __global__ void pair_of_chars_wide_cas(char2 *p, char2 *v) {
  *v = add_char2_wide_cas(p + threadIdx.x, *v);
}

// CHECK-LABEL: float_max{{[(:]}}
// IR: fcmp {{.*}}float
// IR: br i1
// IR: cmpxchg ptr {{.*}}, i32 {{.*}} syncscope("agent{{.*}}") monotonic monotonic, align 4
// ISA: v_cmp_{{.*}}_f32
// ISA: s_cbranch_exec
// ISA: global_atomic_cmpswap v
extern "C" __global__ void float_max(float *p, float *v) {
  *v = max_float(p + threadIdx.x, *v);
}
