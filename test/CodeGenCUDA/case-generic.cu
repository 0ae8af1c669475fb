// A data frame library's generic atomics: narrow integers and bool go through a masked CAS on their
// word, a signed 64-bit add is one native unsigned add, and a wrapper type goes the way of what it
// wraps.

// REQUIRES: cuda-headers
// RUN: %real_cuda --offload-arch=sm_80 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %real_cuda --offload-arch=sm_90 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %real_cuda --offload-arch=sm_80 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %real_cuda --offload-arch=sm_90 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %real_cuda --offload-arch=sm_80 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_80 < %t.ptx | %check_sass %s --check-prefix=SASS
// RUN: %real_cuda --offload-arch=sm_90 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_90 < %t.ptx | %check_sass %s --check-prefix=SASS

#include "generic_atomics.h"

// CHECK-LABEL: add_u16{{[(:]}}
// IR: shl {{.*}}i32 65535, %
// IR: cmpxchg ptr {{.*}}, i32 {{.*}}, align 4
// IR: br i1
// PTX: atom{{.*}}.global.cas.b32
// PTX: bra
// SASS: ATOMG.E.CAS.STRONG
// SASS: BRA {{.*}} // backward
extern "C" __global__ void add_u16(unsigned short *p, unsigned short *v) {
  *v = generic_add(p + threadIdx.x, *v);
}

// CHECK-LABEL: min_i8{{[(:]}}
// IR: shl {{.*}}i32 255, %
// IR: cmpxchg ptr {{.*}}, i32 {{.*}}, align 4
// IR: br i1
// PTX: atom{{.*}}.global.cas.b32
// PTX: bra
// SASS: ATOMG.E.CAS.STRONG
// SASS: BRA {{.*}} // backward
extern "C" __global__ void min_i8(signed char *p, signed char *v) {
  *v = generic_min(p + threadIdx.x, *v);
}

// CHECK-LABEL: max_u16{{[(:]}}
// IR: shl {{.*}}i32 65535, %
// IR: cmpxchg ptr {{.*}}, i32 {{.*}}, align 4
// IR: br i1
// PTX: atom{{.*}}.global.cas.b32
// PTX: bra
// SASS: ATOMG.E.CAS.STRONG
// SASS: BRA {{.*}} // backward
extern "C" __global__ void max_u16(unsigned short *p, unsigned short *v) {
  *v = generic_max(p + threadIdx.x, *v);
}

// CHECK-LABEL: max_bool{{[(:]}}
// IR: shl {{.*}}i32 255, %
// IR: cmpxchg ptr {{.*}}, i32 {{.*}}, align 4
// IR: br i1
// PTX: atom{{.*}}.global.cas.b32
// PTX: bra
// SASS: ATOMG.E.CAS.STRONG
// SASS: BRA {{.*}} // backward
extern "C" __global__ void max_bool(bool *p, bool *v) {
  *v = generic_max(p + threadIdx.x, *v);
}

// CHECK-LABEL: add_duration_i8{{[(:]}}
// IR: shl {{.*}}i32 255, %
// IR: cmpxchg ptr {{.*}}, i32 {{.*}}, align 4
// IR: br i1
// PTX: atom{{.*}}.global.cas.b32
// PTX: bra
// SASS: ATOMG.E.CAS.STRONG
// SASS: BRA {{.*}} // backward
extern "C" __global__ void add_duration_i8(Duration<signed char> *p, Duration<signed char> *v) {
  *v = generic_add(p + threadIdx.x, *v);
}

// CHECK-LABEL: add_i64{{[(:]}}
// IR: atomicrmw add ptr {{.*}}, i64
// PTX: atom{{.*}}.global.add.u64
// SASS: ATOMG.E.ADD.64.STRONG
extern "C" __global__ void add_i64(long long *p, long long *v) {
  *v = generic_add(p + threadIdx.x, *v);
}

// CHECK-LABEL: min_duration_i64{{[(:]}}
// IR: atomicrmw min ptr {{.*}}, i64
// PTX: atom{{.*}}.global.min.s64
// SASS: ATOMG.E.MIN.S64.STRONG
extern "C" __global__ void min_duration_i64(Duration<long long> *p, Duration<long long> *v) {
  *v = generic_min(p + threadIdx.x, *v);
}

// CHECK-LABEL: add_duration_i32{{[(:]}}
// IR: atomicrmw add ptr {{.*}}, i32
// PTX: atom{{.*}}.global.add.u32
// SASS: ATOMG.E.ADD.STRONG
extern "C" __global__ void add_duration_i32(Duration<int> *p, Duration<int> *v) {
  *v = generic_add(p + threadIdx.x, *v);
}
