// 32- and 64-bit add, sub, and, or, xor, min, max and exchange are each one instruction, in global
// memory, in LDS and through a generic pointer. Every AMD ISA has all of them; gfx11 renamed them.

// RUN: %hip --offload-arch=gfx90a -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx90a %expand %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx942 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx906 %s | %check_isa %s --check-prefix=ISA
// RUN: %hip --offload-arch=gfx908 %s | %check_isa %s --check-prefix=ISA
// RUN: %hip --offload-arch=gfx90a %s | %check_isa %s --check-prefix=ISA
// RUN: %hip --offload-arch=gfx942 %s | %check_isa %s --check-prefix=ISA
// RUN: %hip --offload-arch=gfx1030 %s | %check_isa %s --check-prefix=ISA
// RUN: %hip --offload-arch=gfx1100 %s | %check_isa %s --check-prefix=ISA
// RUN: %hip --offload-arch=gfx1201 %s | %check_isa %s --check-prefix=ISA

#include "integer_ops.h"

// CHECK-LABEL: global_i32{{[(:]}}
// IR: atomicrmw add ptr addrspace(1) %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// IR: atomicrmw sub ptr addrspace(1) %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// IR: atomicrmw and ptr addrspace(1) %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// IR: atomicrmw or ptr addrspace(1) %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// IR: atomicrmw xor ptr addrspace(1) %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// IR: atomicrmw min ptr addrspace(1) %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// IR: atomicrmw max ptr addrspace(1) %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// IR: atomicrmw umin ptr addrspace(1) %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// IR: atomicrmw umax ptr addrspace(1) %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// IR: atomicrmw xchg ptr addrspace(1) %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// ISA: global_atomic_{{add|add_u32}} v
// ISA: global_atomic_{{sub|sub_u32}} v
// ISA: global_atomic_{{and|and_b32}} v
// ISA: global_atomic_{{or|or_b32}} v
// ISA: global_atomic_{{xor|xor_b32}} v
// ISA: global_atomic_{{smin|min_i32}} v
// ISA: global_atomic_{{smax|max_i32}} v
// ISA: global_atomic_{{umin|min_u32}} v
// ISA: global_atomic_{{umax|max_u32}} v
// ISA: global_atomic_{{swap|swap_b32}} v
KERNEL global_i32(int *p, int *old) { *old = every_integer_op(p + lane(), *old); }

// CHECK-LABEL: global_i64{{[(:]}}
// IR: atomicrmw add ptr addrspace(1) %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// IR: atomicrmw sub ptr addrspace(1) %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// IR: atomicrmw and ptr addrspace(1) %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// IR: atomicrmw or ptr addrspace(1) %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// IR: atomicrmw xor ptr addrspace(1) %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// IR: atomicrmw min ptr addrspace(1) %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// IR: atomicrmw max ptr addrspace(1) %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// IR: atomicrmw umin ptr addrspace(1) %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// IR: atomicrmw umax ptr addrspace(1) %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// IR: atomicrmw xchg ptr addrspace(1) %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// ISA: global_atomic_{{add_x2|add_u64}} v
// ISA: global_atomic_{{sub_x2|sub_u64}} v
// ISA: global_atomic_{{and_x2|and_b64}} v
// ISA: global_atomic_{{or_x2|or_b64}} v
// ISA: global_atomic_{{xor_x2|xor_b64}} v
// ISA: global_atomic_{{smin_x2|min_i64}} v
// ISA: global_atomic_{{smax_x2|max_i64}} v
// ISA: global_atomic_{{umin_x2|min_u64}} v
// ISA: global_atomic_{{umax_x2|max_u64}} v
// ISA: global_atomic_{{swap_x2|swap_b64}} v
KERNEL global_i64(long *p, long *old) { *old = every_integer_op(p + lane(), *old); }

// CHECK-LABEL: lds_i32{{[(:]}}
// IR: atomicrmw add ptr addrspace(3) %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// IR: atomicrmw sub ptr addrspace(3) %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// IR: atomicrmw and ptr addrspace(3) %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// IR: atomicrmw or ptr addrspace(3) %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// IR: atomicrmw xor ptr addrspace(3) %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// IR: atomicrmw min ptr addrspace(3) %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// IR: atomicrmw max ptr addrspace(3) %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// IR: atomicrmw umin ptr addrspace(3) %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// IR: atomicrmw umax ptr addrspace(3) %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// IR: atomicrmw xchg ptr addrspace(3) %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// ISA: ds_add_rtn_u32
// ISA: ds_sub_rtn_u32
// ISA: ds_and_rtn_b32
// ISA: ds_or_rtn_b32
// ISA: ds_xor_rtn_b32
// ISA: ds_min_rtn_i32
// ISA: ds_max_rtn_i32
// ISA: ds_min_rtn_u32
// ISA: ds_max_rtn_u32
// ISA: ds_{{wr|store}}xchg_rtn_b32
KERNEL lds_i32(int *old) { *old = every_integer_op(shared_slot<int>(), *old); }

// CHECK-LABEL: lds_i64{{[(:]}}
// IR: atomicrmw add ptr addrspace(3) %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// IR: atomicrmw sub ptr addrspace(3) %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// IR: atomicrmw and ptr addrspace(3) %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// IR: atomicrmw or ptr addrspace(3) %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// IR: atomicrmw xor ptr addrspace(3) %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// IR: atomicrmw min ptr addrspace(3) %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// IR: atomicrmw max ptr addrspace(3) %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// IR: atomicrmw umin ptr addrspace(3) %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// IR: atomicrmw umax ptr addrspace(3) %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// IR: atomicrmw xchg ptr addrspace(3) %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// ISA: ds_add_rtn_u64
// ISA: ds_sub_rtn_u64
// ISA: ds_and_rtn_b64
// ISA: ds_or_rtn_b64
// ISA: ds_xor_rtn_b64
// ISA: ds_min_rtn_i64
// ISA: ds_max_rtn_i64
// ISA: ds_min_rtn_u64
// ISA: ds_max_rtn_u64
// ISA: ds_{{wr|store}}xchg_rtn_b64
KERNEL lds_i64(long *old) { *old = every_integer_op(shared_slot<long>(), *old); }

// CHECK-LABEL: generic_i32{{[(:]}}
// IR: atomicrmw add ptr %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// IR: atomicrmw sub ptr %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// IR: atomicrmw and ptr %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// IR: atomicrmw or ptr %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// IR: atomicrmw xor ptr %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// IR: atomicrmw min ptr %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// IR: atomicrmw max ptr %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// IR: atomicrmw umin ptr %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// IR: atomicrmw umax ptr %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// IR: atomicrmw xchg ptr %{{.*}} syncscope("agent{{.*}}") monotonic, align 4
// ISA: flat_atomic_{{add|add_u32}} v
// ISA: flat_atomic_{{sub|sub_u32}} v
// ISA: flat_atomic_{{and|and_b32}} v
// ISA: flat_atomic_{{or|or_b32}} v
// ISA: flat_atomic_{{xor|xor_b32}} v
// ISA: flat_atomic_{{smin|min_i32}} v
// ISA: flat_atomic_{{smax|max_i32}} v
// ISA: flat_atomic_{{umin|min_u32}} v
// ISA: flat_atomic_{{umax|max_u32}} v
// ISA: flat_atomic_{{swap|swap_b32}} v
KERNEL generic_i32(int **p, int *old) { *old = every_integer_op(generic_slot(p), *old); }

// CHECK-LABEL: generic_i64{{[(:]}}
// IR: atomicrmw add ptr %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// IR: atomicrmw sub ptr %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// IR: atomicrmw and ptr %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// IR: atomicrmw or ptr %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// IR: atomicrmw xor ptr %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// IR: atomicrmw min ptr %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// IR: atomicrmw max ptr %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// IR: atomicrmw umin ptr %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// IR: atomicrmw umax ptr %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// IR: atomicrmw xchg ptr %{{.*}} syncscope("agent{{.*}}") monotonic, align 8
// ISA: flat_atomic_{{add_x2|add_u64}} v
// ISA: flat_atomic_{{sub_x2|sub_u64}} v
// ISA: flat_atomic_{{and_x2|and_b64}} v
// ISA: flat_atomic_{{or_x2|or_b64}} v
// ISA: flat_atomic_{{xor_x2|xor_b64}} v
// ISA: flat_atomic_{{smin_x2|min_i64}} v
// ISA: flat_atomic_{{smax_x2|max_i64}} v
// ISA: flat_atomic_{{umin_x2|min_u64}} v
// ISA: flat_atomic_{{umax_x2|max_u64}} v
// ISA: flat_atomic_{{swap_x2|swap_b64}} v
KERNEL generic_i64(long **p, long *old) { *old = every_integer_op(generic_slot(p), *old); }
