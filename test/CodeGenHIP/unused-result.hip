// An atomic returns the old value only if the program uses it. The returning form makes the wave
// wait for memory; the bit that asks for it is glc, sc0 or TH_ATOMIC_RETURN.

// DEFINE: %{no_return} = '--implicit-check-not={{glc|sc0|TH_ATOMIC_RETURN}}'
// RUN: %hip --offload-arch=gfx90a -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx90a %expand %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx942 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx906 %s | %check_isa %s --check-prefix=ISA -DRETURN=glc %{no_return}
// RUN: %hip --offload-arch=gfx90a %s | %check_isa %s --check-prefix=ISA -DRETURN=glc %{no_return}
// RUN: %hip --offload-arch=gfx1030 %s | %check_isa %s --check-prefix=ISA -DRETURN=glc %{no_return}
// RUN: %hip --offload-arch=gfx1100 %s | %check_isa %s --check-prefix=ISA -DRETURN=glc %{no_return}
// RUN: %hip --offload-arch=gfx942 %s | %check_isa %s --check-prefix=ISA -DRETURN=sc0 %{no_return}
// RUN: %hip --offload-arch=gfx1201 %s \
// RUN:   | %check_isa %s --check-prefix=ISA -DRETURN=TH_ATOMIC_RETURN %{no_return}

#include "freestanding.h"

// CHECK-LABEL: global_used{{[(:]}}
// IR: [[OLD:%.*]] = atomicrmw add ptr addrspace(1)
// IR: store i32 [[OLD]],
// ISA: global_atomic_add{{.*}}[[RETURN]]
KERNEL global_used(int *p, int *old, int v) {
  *old = __scoped_atomic_fetch_add(p + lane(), v, RELAXED_DEVICE);
}

// CHECK-LABEL: global_dropped{{[(:]}}
// IR: atomicrmw add ptr addrspace(1)
// IR: atomicrmw umax ptr addrspace(1)
// ISA: global_atomic_{{add|add_u32}} v
// ISA: global_atomic_{{umax_x2|max_u64}} v
KERNEL global_dropped(int *p, unsigned long *wide, int v) {
  __scoped_atomic_fetch_add(p + lane(), v, RELAXED_DEVICE);
  __scoped_atomic_fetch_max(wide + lane(), v, RELAXED_DEVICE);
}

// CHECK-LABEL: lds_dropped{{[(:]}}
// IR: atomicrmw add ptr addrspace(3)
// IR: atomicrmw fadd ptr addrspace(3)
// ISA: ds_add_u32
// ISA: ds_add_f32
KERNEL lds_dropped(int v, float f) {
  __scoped_atomic_fetch_add(shared_slot<int>(), v, RELAXED_DEVICE);
  __scoped_atomic_fetch_add(shared_slot<float>(), f, RELAXED_DEVICE);
}
