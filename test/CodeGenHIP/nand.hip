// No AMD ISA has an atomic nand, so it becomes a CAS loop of the same width and scope.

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

// CHECK-LABEL: global_i32{{[(:]}}
// IR: atomicrmw nand ptr addrspace(1) {{.*}} syncscope("agent{{.*}}") monotonic, align 4
// EXPANDED: [[BOTH:%.*]] = and i32 %loaded,
// EXPANDED: [[NEW:%.*]] = xor i32 [[BOTH]], -1
// EXPANDED: cmpxchg {{.*}}, i32 %loaded, i32 [[NEW]] syncscope("agent{{.*}}") monotonic monotonic
// EXPANDED: br i1 {{.*}}, label %atomicrmw.start
// ISA: global_atomic_cmpswap{{(_b32)?}} v
// ISA: s_cbranch_execnz
KERNEL global_i32(int *p, int *v) {
  *v = __scoped_atomic_fetch_nand(p + lane(), *v, RELAXED_DEVICE);
}

// CHECK-LABEL: lds_i64{{[(:]}}
// IR: atomicrmw nand ptr addrspace(3) {{.*}} monotonic, align 8
// EXPANDED: cmpxchg ptr addrspace(3) %{{.*}}, i64 %
// EXPANDED: br i1 {{.*}}, label %atomicrmw.start
// ISA: ds_cmp{{st|store}}_rtn_b64
// ISA: s_cbranch_execnz
KERNEL lds_i64(long *v) {
  *v = __scoped_atomic_fetch_nand(shared_slot<long>(), *v, RELAXED_DEVICE);
}
