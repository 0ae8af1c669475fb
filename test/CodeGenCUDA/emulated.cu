// Nand, and float sub, min and max, are CAS loops from the compiler, since PTX's atom has none of
// them for these types. An exchange moves bits, so it is native for a float too.

// RUN: %cuda --offload-arch=sm_90 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %cuda --offload-arch=sm_80 %expand %s | %check_ir %s --check-prefix=EXPANDED
// RUN: %cuda --offload-arch=sm_90 %expand %s | %check_ir %s --check-prefix=EXPANDED
// RUN: %cuda --offload-arch=sm_75 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_75 < %t.ptx | %check_sass %s --check-prefix=SASS
// RUN: %cuda --offload-arch=sm_80 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_80 < %t.ptx | %check_sass %s --check-prefix=SASS
// RUN: %cuda --offload-arch=sm_90 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_90 < %t.ptx | %check_sass %s --check-prefix=SASS

#include "freestanding.h"

// CHECK-LABEL: nand_i32{{[(:]}}
// IR: atomicrmw nand ptr {{.*}} monotonic, align 4
// EXPANDED: [[BOTH:%.*]] = and i32 %loaded,
// EXPANDED: [[NEW:%.*]] = xor i32 [[BOTH]], -1
// EXPANDED: cmpxchg ptr {{.*}}, i32 %loaded, i32 [[NEW]]
// EXPANDED: br i1 {{.*}}, label %atomicrmw.start
// PTX: atom{{.*}}.global.cas.b32
// PTX: bra
// SASS: ATOMG.E.CAS.STRONG
// SASS: BRA {{.*}} // backward
KERNEL nand_i32(int *p, int *v) {
  *v = __scoped_atomic_fetch_nand(p + lane(), *v, RELAXED_DEVICE);
}

// CHECK-LABEL: sub_f64{{[(:]}}
// IR: atomicrmw fsub ptr {{.*}}, double
// EXPANDED: cmpxchg ptr {{.*}}, i64 %
// EXPANDED: br i1 {{.*}}, label %atomicrmw.start
// PTX: atom{{.*}}.global.cas.b64
// PTX: bra
// SASS: ATOMG.E.CAS.64.STRONG
// SASS: BRA {{.*}} // backward
KERNEL sub_f64(double *p, double *v) {
  *v = __scoped_atomic_fetch_sub(p + lane(), *v, RELAXED_DEVICE);
}

// CHECK-LABEL: min_f32{{[(:]}}
// IR: atomicrmw fmin ptr {{.*}}, float
// EXPANDED: @llvm.minnum.f32
// EXPANDED: cmpxchg ptr {{.*}}, i32 %
// EXPANDED: br i1 {{.*}}, label %atomicrmw.start
// PTX: atom{{.*}}.global.cas.b32
// PTX: bra
// SASS: ATOMG.E.CAS.STRONG
// SASS: BRA {{.*}} // backward
KERNEL min_f32(float *p, float *v) {
  *v = __scoped_atomic_fetch_min(p + lane(), *v, RELAXED_DEVICE);
}

// CHECK-LABEL: max_f64{{[(:]}}
// IR: atomicrmw fmax ptr {{.*}}, double
// EXPANDED: @llvm.maxnum.f64
// EXPANDED: cmpxchg ptr {{.*}}, i64 %
// EXPANDED: br i1 {{.*}}, label %atomicrmw.start
// PTX: atom{{.*}}.global.cas.b64
// PTX: bra
// SASS: ATOMG.E.CAS.64.STRONG
// SASS: BRA {{.*}} // backward
KERNEL max_f64(double *p, double *v) {
  *v = __scoped_atomic_fetch_max(p + lane(), *v, RELAXED_DEVICE);
}

// CHECK-LABEL: exchange_f32{{[(:]}}
// IR: atomicrmw xchg
// EXPANDED: atomicrmw xchg
// PTX: atom{{.*}}.global.exch.b32
// SASS: ATOMG.E.EXCH.STRONG
KERNEL exchange_f32(float *p, float *v) {
  float next = *v, old;
  __scoped_atomic_exchange(p + lane(), &next, &old, RELAXED_DEVICE);
  *v = old;
}
