// A data frame library's generic atomics: narrow integers and bool go through a masked CAS on their
// word, a signed 64-bit add is one native add, and a wrapper type goes the way of what it wraps.

// REQUIRES: hip-headers
// RUN: %real_hip --offload-arch=gfx90a -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %real_hip --offload-arch=gfx942 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %real_hip --offload-arch=gfx90a %expand %s | %check_ir %s --check-prefix=IR
// RUN: %real_hip --offload-arch=gfx942 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %real_hip --offload-arch=gfx90a %s | %check_isa %s --check-prefix=ISA
// RUN: %real_hip --offload-arch=gfx942 %s | %check_isa %s --check-prefix=ISA

#include "generic_atomics.h"

// CHECK-LABEL: add_i8{{[(:]}}
// IR: shl {{.*}}i32 255, %
// IR: cmpxchg ptr {{.*}}, i32 {{.*}} syncscope("agent{{.*}}") monotonic monotonic, align 4
// IR: br i1
// ISA: global_atomic_cmpswap{{(_b32)?}} v
// ISA: s_cbranch_execnz
extern "C" __global__ void add_i8(signed char *p, signed char *v) {
  *v = generic_add(p + threadIdx.x, *v);
}

// CHECK-LABEL: min_u8{{[(:]}}
// IR: shl {{.*}}i32 255, %
// IR: cmpxchg ptr {{.*}}, i32 {{.*}} syncscope("agent{{.*}}") monotonic monotonic, align 4
// IR: br i1
// ISA: global_atomic_cmpswap{{(_b32)?}} v
// ISA: s_cbranch_execnz
extern "C" __global__ void min_u8(unsigned char *p, unsigned char *v) {
  *v = generic_min(p + threadIdx.x, *v);
}

// CHECK-LABEL: max_i16{{[(:]}}
// IR: shl {{.*}}i32 65535, %
// IR: cmpxchg ptr {{.*}}, i32 {{.*}} syncscope("agent{{.*}}") monotonic monotonic, align 4
// IR: br i1
// ISA: global_atomic_cmpswap{{(_b32)?}} v
// ISA: s_cbranch_execnz
extern "C" __global__ void max_i16(short *p, short *v) {
  *v = generic_max(p + threadIdx.x, *v);
}

// CHECK-LABEL: add_bool{{[(:]}}
// IR: shl {{.*}}i32 255, %
// IR: cmpxchg ptr {{.*}}, i32 {{.*}} syncscope("agent{{.*}}") monotonic monotonic, align 4
// IR: br i1
// ISA: global_atomic_cmpswap{{(_b32)?}} v
// ISA: s_cbranch_execnz
extern "C" __global__ void add_bool(bool *p, bool *v) {
  *v = generic_add(p + threadIdx.x, *v);
}

// CHECK-LABEL: min_duration_i16{{[(:]}}
// IR: shl {{.*}}i32 65535, %
// IR: cmpxchg ptr {{.*}}, i32 {{.*}} syncscope("agent{{.*}}") monotonic monotonic, align 4
// IR: br i1
// ISA: global_atomic_cmpswap{{(_b32)?}} v
// ISA: s_cbranch_execnz
extern "C" __global__ void min_duration_i16(Duration<short> *p, Duration<short> *v) {
  *v = generic_min(p + threadIdx.x, *v);
}

// CHECK-LABEL: add_i64{{[(:]}}
// IR: atomicrmw add ptr {{.*}}, i64 {{.*}} syncscope("agent{{.*}}") monotonic
// ISA: global_atomic_add_x2
extern "C" __global__ void add_i64(long long *p, long long *v) {
  *v = generic_add(p + threadIdx.x, *v);
}

// CHECK-LABEL: add_duration_i64{{[(:]}}
// IR: atomicrmw add ptr {{.*}}, i64 {{.*}} syncscope("agent{{.*}}") monotonic
// ISA: global_atomic_add_x2
extern "C" __global__ void add_duration_i64(Duration<long long> *p, Duration<long long> *v) {
  *v = generic_add(p + threadIdx.x, *v);
}

// CHECK-LABEL: max_duration_i32{{[(:]}}
// IR: atomicrmw max ptr {{.*}}, i32 {{.*}} syncscope("agent{{.*}}") monotonic
// ISA: global_atomic_smax v
extern "C" __global__ void max_duration_i32(Duration<int> *p, Duration<int> *v) {
  *v = generic_max(p + threadIdx.x, *v);
}
