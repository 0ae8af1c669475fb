// 8- and 16-bit atomics work on the aligned word around them and keep its other bytes. No AMD ISA
// has a narrower atomic. And, or and xor need no loop, since the other bytes get a neutral operand.

// RUN: %hip --offload-arch=gfx90a -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx90a %expand %s | %check_ir %s --check-prefix=EXPANDED
// RUN: %hip --offload-arch=gfx942 %expand %s | %check_ir %s --check-prefix=EXPANDED
// RUN: %hip --offload-arch=gfx906 %s | %check_isa %s --check-prefix=ISA
// RUN: %hip --offload-arch=gfx908 %s | %check_isa %s --check-prefix=ISA
// RUN: %hip --offload-arch=gfx90a %s | %check_isa %s --check-prefix=ISA
// RUN: %hip --offload-arch=gfx942 %s | %check_isa %s --check-prefix=ISA
// RUN: %hip --offload-arch=gfx1030 %s | %check_isa %s --check-prefix=ISA
// RUN: %hip --offload-arch=gfx1100 %s | %check_isa %s --check-prefix=ISA
// RUN: %hip --offload-arch=gfx1201 %s | %check_isa %s --check-prefix=ISA

#include "freestanding.h"

// CHECK-LABEL: add_i8{{[(:]}}
// IR: atomicrmw add ptr addrspace(1) {{.*}}, i8 {{.*}} monotonic, align 1
// EXPANDED: [[WORD:%.*]] = call ptr addrspace(1) @llvm.ptrmask{{.*}}, i64 -4)
// EXPANDED: [[MASK:%.*]] = shl i32 255, %
// EXPANDED: [[OTHERS:%.*]] = xor i32 [[MASK]], -1
// EXPANDED: and i32 %new, [[MASK]]
// EXPANDED: and i32 %loaded, [[OTHERS]]
// EXPANDED: cmpxchg ptr addrspace(1) [[WORD]], i32 %loaded, {{.*}} monotonic monotonic, align 4
// EXPANDED: br i1 {{.*}}, label %atomicrmw.start
// ISA: 0xff{{$}}
// ISA: global_atomic_cmpswap{{(_b32)?}} v
// ISA: s_cbranch_execnz
KERNEL add_i8(char *p, char *v) { *v = __scoped_atomic_fetch_add(p + lane(), *v, RELAXED_DEVICE); }

// CHECK-LABEL: min_i16{{[(:]}}
// IR: atomicrmw min ptr addrspace(1) {{.*}}, i16 {{.*}} monotonic, align 2
// EXPANDED: shl i32 65535, %
// EXPANDED: icmp sle i16
// EXPANDED: cmpxchg ptr addrspace(1) %{{.*}}, i32 %
// EXPANDED: br i1 {{.*}}, label %atomicrmw.start
// ISA: 0xffff{{$}}
// ISA: global_atomic_cmpswap{{(_b32)?}} v
// ISA: s_cbranch_execnz
KERNEL min_i16(short *p, short *v) {
  *v = __scoped_atomic_fetch_min(p + lane(), *v, RELAXED_DEVICE);
}

// CHECK-LABEL: exchange_lds_i16{{[(:]}}
// IR: atomicrmw xchg ptr addrspace(3) {{.*}}, i16 {{.*}} monotonic, align 2
// EXPANDED: shl i32 65535, %
// EXPANDED: cmpxchg ptr addrspace(3) %{{.*}}, i32 %
// EXPANDED: br i1 {{.*}}, label %atomicrmw.start
// ISA: ds_cmp{{st|store}}_rtn_b32
// ISA: s_cbranch_execnz
KERNEL exchange_lds_i16(short *v) {
  *v = __scoped_atomic_exchange_n(shared_slot<short>(), *v, RELAXED_DEVICE);
}

// CHECK-LABEL: bitwise_i8{{[(:]}}
// IR: atomicrmw and ptr addrspace(1) {{.*}}, i8
// IR: atomicrmw or ptr addrspace(1) {{.*}}, i8
// IR: atomicrmw xor ptr addrspace(1) {{.*}}, i8
// EXPANDED: [[OTHERS:%.*]] = xor i32 %{{.*}}, -1
// EXPANDED: [[OPERAND:%.*]] = or i32 {{.*}}[[OTHERS]]
// EXPANDED: atomicrmw and ptr addrspace(1) {{.*}}, i32 [[OPERAND]]
// EXPANDED: atomicrmw or ptr addrspace(1) {{.*}}, i32
// EXPANDED: atomicrmw xor ptr addrspace(1) {{.*}}, i32
// ISA: global_atomic_{{and|and_b32}} v
// ISA: global_atomic_{{or|or_b32}} v
// ISA: global_atomic_{{xor|xor_b32}} v
KERNEL bitwise_i8(char *p, char *v) {
  char old = __scoped_atomic_fetch_and(p + lane(), *v, RELAXED_DEVICE);
  old = __scoped_atomic_fetch_or(p + lane(), old, RELAXED_DEVICE);
  *v = __scoped_atomic_fetch_xor(p + lane(), old, RELAXED_DEVICE);
}

// A strong CAS may not fail because a neighbour changed, so it retries in that case.
// CHECK-LABEL: cas_i16{{[(:]}}
// IR: cmpxchg ptr addrspace(1) {{.*}}, i16 7 {{.*}}, align 2
// EXPANDED: cmpxchg ptr addrspace(1) %{{.*}}, i32 %
// EXPANDED: br i1 {{.*}}, label %partword.cmpxchg.loop
// ISA: global_atomic_{{cmpswap|cmpswap_b32}} v
KERNEL cas_i16(short *p, short *v) {
  short expected = *v;
  __scoped_atomic_compare_exchange_n(p + lane(), &expected, 7, false, __ATOMIC_RELAXED,
                                     RELAXED_DEVICE);
  *v = expected;
}
