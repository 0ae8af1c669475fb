// A lattice solver's vector atomics: double2 and int2 take one add for each component, short2 and
// char2 a CAS loop, and float max a CAS loop that it may never enter. float2 is in case-float2.cu.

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

#include "vector_atomics.h"

// CHECK-LABEL: pair_of_doubles{{[(:]}}
// IR-COUNT-2: atomicrmw fadd ptr {{.*}}, double
// PTX-COUNT-2: atom{{.*}}.global.add.f64
// SASS-COUNT-2: ATOMG.E.ADD.F64.RN.STRONG
extern "C" __global__ void pair_of_doubles(double2 *p, double2 *v) {
  *v = add_double2(p + threadIdx.x, *v);
}

// CHECK-LABEL: pair_of_ints{{[(:]}}
// IR-COUNT-2: atomicrmw add ptr {{.*}}, i32
// PTX-COUNT-2: atom{{.*}}.global.add.u32
// SASS-COUNT-2: ATOMG.E.ADD.STRONG
extern "C" __global__ void pair_of_ints(int2 *p, int2 *v) {
  *v = add_int2(p + threadIdx.x, *v);
}

// CHECK-LABEL: pair_of_shorts{{[(:]}}
// IR: cmpxchg ptr {{.*}}, i32 {{.*}}, align 4
// IR: br i1
// PTX: atom{{.*}}.global.cas.b32
// PTX: bra
// SASS: ATOMG.E.CAS.STRONG
// SASS: BRA {{.*}} // backward
extern "C" __global__ void pair_of_shorts(short2 *p, short2 *v) {
  *v = add_short2(p + threadIdx.x, *v);
}

// CHECK-LABEL: pair_of_chars{{[(:]}}
// IR: shl {{.*}}i32 65535, %
// IR: cmpxchg ptr {{.*}}, i32 {{.*}}, align 4
// IR: br i1
// PTX: atom{{.*}}.global.cas.b32
// PTX: bra
// SASS: ATOMG.E.CAS.STRONG
// SASS: BRA {{.*}} // backward
extern "C" __global__ void pair_of_chars(char2 *p, char2 *v) {
  *v = add_char2(p + threadIdx.x, *v);
}

// Both faults of the wide CAS show in its operands. It claims 4-byte alignment for the address of a
// 2-byte element, and it expects zero in the neighbour's half. test/Runtime shows what they do.
// CHECK-LABEL: pair_of_chars_wide_cas{{[(:]}}
// IR: [[ELEMENT:%.*]] = getelementptr {{.*}}{{char2|\[2 x i8\]}}, ptr
// IR: [[EXPECTED:%.*]] = zext i16 %{{.*}} to i32
// IR: cmpxchg ptr {{.*}}[[ELEMENT]], i32 [[EXPECTED]], {{.*}}, align 4
// PTX: atom{{.*}}.global.cas.b32
// PTX: bra
// SASS: ATOMG.E.CAS.STRONG
// SASS: BRA {{.*}} // backward
extern "C" __global__ void pair_of_chars_wide_cas(char2 *p, char2 *v) {
  *v = add_char2_wide_cas(p + threadIdx.x, *v);
}

// CHECK-LABEL: float_max{{[(:]}}
// IR: fcmp {{.*}}float
// IR: br i1
// IR: cmpxchg ptr {{.*}}, i32
// PTX: setp.{{.*}}.f32
// PTX: bra
// PTX: atom{{.*}}.global.cas.b32
// SASS: FSETP
// SASS: ATOMG.E.CAS.STRONG
// SASS: BRA {{.*}} // backward
extern "C" __global__ void float_max(float *p, float *v) {
  *v = max_float(p + threadIdx.x, *v);
}
