// Where a whole wave updates one address, one lane does it for all with a single atomic. A uniform
// operand is multiplied by the count of active lanes; operands that differ are reduced first.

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

// CHECK-LABEL: uniform_operand{{[(:]}}
// IR-NOT: ballot
// IR: atomicrmw add ptr addrspace(1)
// EXPANDED: call i64 @llvm.amdgcn.ballot.i64(i1 true)
// EXPANDED: call i64 @llvm.ctpop.i64
// EXPANDED: [[TOTAL:%.*]] = mul i32
// EXPANDED: atomicrmw add ptr addrspace(1) {{.*}}, i32 [[TOTAL]] syncscope("agent{{.*}}") monotonic
// ISA: s_bcnt1_i32_b{{32|64}}
// ISA: global_atomic_{{add|add_u32}} v
// ISA: v_readfirstlane_b32
KERNEL uniform_operand(int *p, int *old, int v) {
  old[lane()] = __scoped_atomic_fetch_add(p, v, RELAXED_DEVICE);
}

// The loop here runs over lanes and holds no atomic.
// CHECK-LABEL: divergent_operand{{[(:]}}
// IR: atomicrmw max ptr addrspace(1)
// EXPANDED-DAG: call i32 @llvm.amdgcn.readlane
// EXPANDED-DAG: atomicrmw max ptr addrspace(1)
// ISA: v_readlane_b32
// ISA: s_cbranch_scc
// ISA: global_atomic_{{smax|max_i32}} v
KERNEL divergent_operand(int *p, int *v) {
  __scoped_atomic_fetch_max(p, v[lane()], RELAXED_DEVICE);
}

// CHECK-LABEL: divergent_address{{[(:]}}
// IR: atomicrmw add ptr addrspace(1)
// EXPANDED-NOT: call {{.*}}ballot
// EXPANDED: atomicrmw add ptr addrspace(1)
// ISA-NOT: s_bcnt1
// ISA: global_atomic_{{add|add_u32}} v
KERNEL divergent_address(int *p, int v) {
  __scoped_atomic_fetch_add(p + lane(), v, RELAXED_DEVICE);
}
