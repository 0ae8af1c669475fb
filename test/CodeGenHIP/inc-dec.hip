// The wrapping increment and decrement builtins become uinc_wrap and udec_wrap, one instruction
// each.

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

#include "freestanding.h"

// CHECK-LABEL: global_u32{{[(:]}}
// IR: atomicrmw uinc_wrap ptr addrspace(1) {{.*}} syncscope("agent") monotonic, align 4
// IR: atomicrmw udec_wrap ptr addrspace(1) {{.*}} syncscope("agent") monotonic, align 4
// ISA: global_atomic_{{inc|inc_u32}} v
// ISA: global_atomic_{{dec|dec_u32}} v
KERNEL global_u32(unsigned *p, unsigned *v) {
  unsigned old = __builtin_amdgcn_atomic_inc32(p + lane(), *v, __ATOMIC_RELAXED, "agent");
  *v = __builtin_amdgcn_atomic_dec32(p + lane(), old, __ATOMIC_RELAXED, "agent");
}

// CHECK-LABEL: global_u64{{[(:]}}
// IR: atomicrmw uinc_wrap ptr addrspace(1) {{.*}} syncscope("agent") monotonic, align 8
// IR: atomicrmw udec_wrap ptr addrspace(1) {{.*}} syncscope("agent") monotonic, align 8
// ISA: global_atomic_inc_{{x2|u64}} v
// ISA: global_atomic_dec_{{x2|u64}} v
KERNEL global_u64(unsigned long *p, unsigned long *v) {
  unsigned long old = __builtin_amdgcn_atomic_inc64(p + lane(), *v, __ATOMIC_RELAXED, "agent");
  *v = __builtin_amdgcn_atomic_dec64(p + lane(), old, __ATOMIC_RELAXED, "agent");
}

// CHECK-LABEL: lds_u32{{[(:]}}
// IR: atomicrmw uinc_wrap ptr addrspace(3) {{.*}} syncscope("workgroup") monotonic, align 4
// IR: atomicrmw udec_wrap ptr addrspace(3) {{.*}} syncscope("workgroup") monotonic, align 4
// ISA: ds_inc_rtn_u32
// ISA: ds_dec_rtn_u32
KERNEL lds_u32(unsigned *v) {
  unsigned *p = shared_slot<unsigned>();
  unsigned old = __builtin_amdgcn_atomic_inc32(p, *v, __ATOMIC_RELAXED, "workgroup");
  *v = __builtin_amdgcn_atomic_dec32(p, old, __ATOMIC_RELAXED, "workgroup");
}

// CHECK-LABEL: generic_u32{{[(:]}}
// IR: atomicrmw uinc_wrap ptr %{{.*}} syncscope("agent") monotonic, align 4
// ISA: flat_atomic_{{inc|inc_u32}} v
KERNEL generic_u32(unsigned **p, unsigned *v) {
  *v = __builtin_amdgcn_atomic_inc32(generic_slot(p), *v, __ATOMIC_RELAXED, "agent");
}
