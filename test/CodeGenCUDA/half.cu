// A scalar half add is one atom in PTX, and so is a bfloat16 add from sm_90 on, but ptxas turns
// both into CAS loops. Before sm_90 the compiler loops for bfloat16 itself.

// RUN: %cuda --offload-arch=sm_90 -emit-llvm %s | %check_ir %s --check-prefixes=IR,SM90-IR
// RUN: %cuda --offload-arch=sm_80 %expand %s | %check_ir %s --check-prefixes=IR,SM80-IR
// RUN: %cuda --offload-arch=sm_90 %expand %s | %check_ir %s --check-prefixes=IR,SM90-IR
// RUN: %cuda --offload-arch=sm_80 %s > %t.ptx
// RUN: %check_ptx %s --check-prefixes=PTX,SM80 < %t.ptx
// RUN: sass sm_80 < %t.ptx | %check_sass %s --check-prefix=SASS
// RUN: %cuda --offload-arch=sm_90 %s > %t.ptx
// RUN: %check_ptx %s --check-prefixes=PTX,SM90 < %t.ptx
// RUN: sass sm_90 < %t.ptx | %check_sass %s --check-prefix=SASS

#include "freestanding.h"

// CHECK-LABEL: add_f16{{[(:]}}
// IR: atomicrmw fadd ptr {{.*}}, half {{.*}}monotonic, align 2
// PTX: atom{{.*}}.global.add.noftz.f16
// SASS: ATOMG.E.CAS.STRONG
// SASS: BRA {{.*}} // backward
KERNEL add_f16(_Float16 *p, _Float16 *v) {
  *v = __scoped_atomic_fetch_add(p + lane(), *v, RELAXED_DEVICE);
}

// CHECK-LABEL: add_bf16{{[(:]}}
// SM90-IR: atomicrmw fadd ptr {{.*}}, bfloat {{.*}}monotonic, align 2
// SM80-IR: shl i32 65535, %
// SM80-IR: cmpxchg ptr {{.*}}, i32 %
// SM80-IR: br i1 {{.*}}, label %atomicrmw.start
// SM90: atom{{.*}}.global.add.noftz.bf16
// SM80: atom{{.*}}.global.cas.b32
// SM80: bra
// SASS: ATOMG.E.CAS.STRONG
// SASS: BRA {{.*}} // backward
KERNEL add_bf16(__bf16 *p, __bf16 *v) {
  *v = __scoped_atomic_fetch_add(p + lane(), *v, RELAXED_DEVICE);
}
