// 8- and 16-bit integer atomics work on the aligned word around them and keep its other bytes. And,
// or and xor need no loop, since the other bytes get a neutral operand.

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

// CHECK-LABEL: add_i8{{[(:]}}
// IR: atomicrmw add ptr {{.*}}, i8 {{.*}}monotonic, align 1
// EXPANDED: [[WORD:%.*]] = call ptr {{.*}}@llvm.ptrmask{{.*}}, i64 -4)
// EXPANDED: [[MASK:%.*]] = shl i32 255, %
// EXPANDED: [[OTHERS:%.*]] = xor i32 [[MASK]], -1
// EXPANDED: and i32 %new, [[MASK]]
// EXPANDED: and i32 %loaded, [[OTHERS]]
// EXPANDED: cmpxchg ptr {{.*}}[[WORD]], i32 %loaded, {{.*}}, align 4
// EXPANDED: br i1 {{.*}}, label %atomicrmw.start
// PTX: mov.b32 {{.*}}, 255;
// PTX: atom{{.*}}.global.cas.b32
// PTX: bra
// SASS: ATOMG.E.CAS.STRONG
// SASS: BRA {{.*}} // backward
KERNEL add_i8(char *p, char *v) {
  *v = __scoped_atomic_fetch_add(p + lane(), *v, RELAXED_DEVICE);
}

// CHECK-LABEL: max_shared_i16{{[(:]}}
// IR: atomicrmw max ptr {{.*}}, i16 {{.*}}monotonic, align 2
// EXPANDED: shl i32 65535, %
// EXPANDED: icmp sgt i16
// EXPANDED: cmpxchg ptr {{.*}}, i32 %
// EXPANDED: br i1 {{.*}}, label %atomicrmw.start
// PTX: mov.b32 {{.*}}, 65535;
// PTX: atom{{.*}}.shared.cas.b32
// PTX: bra
// SASS: ATOMS.CAS
// SASS: BRA {{.*}} // backward
KERNEL max_shared_i16(short *v) {
  *v = __scoped_atomic_fetch_max(shared_slot<short>(), *v, RELAXED_DEVICE);
}

// CHECK-LABEL: bitwise_i16{{[(:]}}
// IR: atomicrmw and ptr {{.*}}, i16
// IR: atomicrmw or ptr {{.*}}, i16
// EXPANDED: [[OTHERS:%.*]] = xor i32 %{{.*}}, -1
// EXPANDED: [[OPERAND:%.*]] = or i32 {{.*}}[[OTHERS]]
// EXPANDED: atomicrmw and ptr {{.*}}, i32 [[OPERAND]]
// EXPANDED: atomicrmw or ptr {{.*}}, i32
// PTX: atom{{.*}}.global.and.b32
// PTX: atom{{.*}}.global.or.b32
// SASS: ATOMG.E.AND.STRONG
// SASS: ATOMG.E.OR.STRONG
KERNEL bitwise_i16(short *p, short *v) {
  short old = __scoped_atomic_fetch_and(p + lane(), *v, RELAXED_DEVICE);
  *v = __scoped_atomic_fetch_or(p + lane(), old, RELAXED_DEVICE);
}

// A strong CAS may not fail because a neighbour changed, so it retries in that case.
// CHECK-LABEL: cas_i8{{[(:]}}
// IR: cmpxchg ptr {{.*}}, i8 7 {{.*}}, align 1
// EXPANDED: cmpxchg ptr {{.*}}, i32 %
// EXPANDED: br i1 {{.*}}, label %partword.cmpxchg.loop
// PTX: atom{{.*}}.global.cas.b32
// PTX: bra
// SASS: ATOMG.E.CAS.STRONG
// SASS: BRA {{.*}} // backward
KERNEL cas_i8(char *p, char *seen) {
  char byte = *seen;
  __atomic_compare_exchange_n(p + lane(), &byte, 7, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  *seen = byte;
}
