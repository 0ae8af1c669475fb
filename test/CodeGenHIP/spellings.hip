// The __hip_atomic, __scoped_atomic, __atomic and __sync builtins reach the same instructions, with
// the scope and ordering that each promises. The last two have no scope argument and mean the
// system. gfx1201 is checked because its instructions spell their scope out.

// RUN: %hip --offload-arch=gfx1201 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx1201 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx1201 %s | %check_isa %s --check-prefix=ISA

#include "freestanding.h"

// CHECK-LABEL: hip_operations{{[(:]}}
// IR: atomicrmw add {{.*}} syncscope("agent{{.*}}") monotonic
// IR: atomicrmw sub {{.*}} syncscope("agent{{.*}}") monotonic
// IR: atomicrmw and {{.*}} syncscope("agent{{.*}}") monotonic
// IR: atomicrmw or {{.*}} syncscope("agent{{.*}}") monotonic
// IR: atomicrmw xor {{.*}} syncscope("agent{{.*}}") monotonic
// IR: atomicrmw min {{.*}} syncscope("agent{{.*}}") monotonic
// IR: atomicrmw max {{.*}} syncscope("agent{{.*}}") monotonic
// IR: atomicrmw xchg {{.*}} syncscope("agent{{.*}}") monotonic
// IR: cmpxchg ptr {{.*}} syncscope("agent{{.*}}") monotonic monotonic
// IR: cmpxchg weak {{.*}} syncscope("agent{{.*}}") monotonic monotonic
// IR: store atomic {{.*}} syncscope("agent{{.*}}") monotonic
// ISA: global_atomic_add_u32 {{.*}} scope:SCOPE_DEV
// ISA: global_atomic_sub_u32 {{.*}} scope:SCOPE_DEV
// ISA: global_atomic_and_b32 {{.*}} scope:SCOPE_DEV
// ISA: global_atomic_or_b32 {{.*}} scope:SCOPE_DEV
// ISA: global_atomic_xor_b32 {{.*}} scope:SCOPE_DEV
// ISA: global_atomic_min_i32 {{.*}} scope:SCOPE_DEV
// ISA: global_atomic_max_i32 {{.*}} scope:SCOPE_DEV
// ISA: global_atomic_swap_b32 {{.*}} scope:SCOPE_DEV
// ISA: global_atomic_cmpswap_b32 {{.*}} scope:SCOPE_DEV
// ISA: global_atomic_cmpswap_b32 {{.*}} scope:SCOPE_DEV
// ISA: global_store_b32 {{.*}} scope:SCOPE_DEV
KERNEL hip_operations(int *p) {
  constexpr int relaxed = __ATOMIC_RELAXED, agent = __HIP_MEMORY_SCOPE_AGENT;
  p += lane();
  int v = __hip_atomic_load(p, relaxed, agent);
  v = __hip_atomic_fetch_add(p, v, relaxed, agent);
  v = __hip_atomic_fetch_sub(p, v, relaxed, agent);
  v = __hip_atomic_fetch_and(p, v, relaxed, agent);
  v = __hip_atomic_fetch_or(p, v, relaxed, agent);
  v = __hip_atomic_fetch_xor(p, v, relaxed, agent);
  v = __hip_atomic_fetch_min(p, v, relaxed, agent);
  v = __hip_atomic_fetch_max(p, v, relaxed, agent);
  v = __hip_atomic_exchange(p, v, relaxed, agent);
  __hip_atomic_compare_exchange_strong(p, &v, 1, relaxed, relaxed, agent);
  __hip_atomic_compare_exchange_weak(p, &v, 2, relaxed, relaxed, agent);
  __hip_atomic_store(p, v, relaxed, agent);
}

// HIP numbers its scopes differently from the scoped builtins.
// CHECK-LABEL: hip_scopes{{[(:]}}
// IR: atomicrmw add {{.*}} syncscope("singlethread{{.*}}") monotonic
// IR: atomicrmw add {{.*}} syncscope("wavefront{{.*}}") monotonic
// IR: atomicrmw add {{.*}} syncscope("workgroup{{.*}}") monotonic
// IR: atomicrmw add {{.*}}, i32 %{{[^ ]*( syncscope..one-as..)?}} monotonic
// ISA-COUNT-2: global_atomic_add_u32 {{.*}} th:TH_ATOMIC_RETURN{{$}}
// ISA: global_atomic_add_u32 {{.*}} scope:SCOPE_SE
// ISA: global_atomic_add_u32 {{.*}} scope:SCOPE_SYS
KERNEL hip_scopes(int *p, int v) {
  v = __hip_atomic_fetch_add(p + lane(), v, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SINGLETHREAD);
  v = __hip_atomic_fetch_add(p + lane(), v, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WAVEFRONT);
  v = __hip_atomic_fetch_add(p + lane(), v, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
  __hip_atomic_fetch_add(p + lane(), v, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM);
}

// The forms that return the new value redo the operation on the old one.
// CHECK-LABEL: gnu_builtins{{[(:]}}
// IR: atomicrmw sub {{.*}}, i32 %{{[^ ]*( syncscope..one-as..)?}} monotonic
// IR: [[OLD:%.*]] = atomicrmw xor {{.*}}, i32 5{{( syncscope..one-as..)?}} acquire
// IR: xor i32 [[OLD]], 5
// ISA: global_atomic_sub_u32 {{.*}} scope:SCOPE_SYS
// ISA: global_atomic_xor_b32 {{.*}} scope:SCOPE_SYS
// ISA: global_inv scope:SCOPE_SYS
KERNEL gnu_builtins(int *p, int *v) {
  __atomic_fetch_sub(p + lane(), *v, __ATOMIC_RELAXED);
  *v = __atomic_xor_fetch(p + lane(), 5, __ATOMIC_ACQUIRE);
}

// CHECK-LABEL: sync_builtin{{[(:]}}
// IR: atomicrmw add {{.*}}, i32 5 seq_cst
// ISA: global_wb scope:SCOPE_SYS
// ISA: global_atomic_add_u32 {{.*}} scope:SCOPE_SYS
// ISA: global_inv scope:SCOPE_SYS
KERNEL sync_builtin(int *p, int *v) { *v = __sync_fetch_and_add(p + lane(), 5); }
