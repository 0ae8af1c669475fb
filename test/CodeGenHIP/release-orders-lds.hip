// A release on global memory also waits for earlier LDS stores. C++ orders all memory, whereas a
// scope ending in -one-as orders only the address space of the atomic itself.

// RUN: %hip --offload-arch=gfx90a -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx90a %s | %check_isa %s --check-prefix=ISA
// RUN: %hip --offload-arch=gfx942 %s | %check_isa %s --check-prefix=ISA

#include "freestanding.h"

// CHECK-LABEL: scoped_builtin{{[(:]}}
// IR: atomicrmw add {{.*}} syncscope("workgroup") release
// ISA: ds_write_b32
// ISA: s_waitcnt {{.*}}lgkmcnt(0)
// ISA: global_atomic_add
KERNEL scoped_builtin(int *flag) {
  __scoped_atomic_store_n(shared_slot<int>(), *flag, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
  __scoped_atomic_fetch_add(flag + lane(), 1, __ATOMIC_RELEASE, __MEMORY_SCOPE_WRKGRP);
}
