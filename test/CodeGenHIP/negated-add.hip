// The add of a negated value stays an add where memory may lie across PCIe. That bus carries an add
// and no subtract, which is why HIP's atomicSub is written so.

// REQUIRES: clang-ge-21
// DEFINE: %{hip} = %hip -fatomic-fine-grained-memory -fatomic-remote-memory
// RUN: %{hip} --offload-arch=gfx90a %expand %s | %check_ir %s --check-prefix=IR
// RUN: %{hip} --offload-arch=gfx90a %s | %check_isa %s --check-prefix=ISA
// RUN: %{hip} --offload-arch=gfx942 %s | %check_isa %s --check-prefix=ISA

#include "freestanding.h"

// CHECK-LABEL: negated{{[(:]}}
// IR: atomicrmw add
// ISA: global_atomic_add v
KERNEL negated(int *p, int *v) {
  *v = __scoped_atomic_fetch_add(p + lane(), -v[lane()], __ATOMIC_RELAXED, __MEMORY_SCOPE_SYSTEM);
}
