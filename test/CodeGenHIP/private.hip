// An atomic on private memory becomes a plain load and store. No other lane can see that memory,
// and the scratch instructions have no atomic form.

// RUN: %hip --offload-arch=gfx90a -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx90a %expand %s | %check_ir %s --check-prefix=EXPANDED
// RUN: %hip --offload-arch=gfx942 %expand %s | %check_ir %s --check-prefix=EXPANDED
// RUN: %hip --offload-arch=gfx90a %s | %check_isa %s --check-prefix=ISA
// RUN: %hip --offload-arch=gfx942 %s | %check_isa %s --check-prefix=ISA
// RUN: %hip --offload-arch=gfx1201 %s | %check_isa %s --check-prefix=ISA

#include "freestanding.h"

// The array is too big for registers.
// CHECK-LABEL: private_add{{[(:]}}
// IR: atomicrmw add ptr addrspace(5)
// EXPANDED: [[OLD:%.*]] = load i32, ptr addrspace(5) [[SLOT:%[^,]*]],
// EXPANDED-NEXT: [[NEW:%.*]] = add i32 [[OLD]],
// EXPANDED-NEXT: store i32 [[NEW]], ptr addrspace(5) [[SLOT]],
// ISA: {{buffer|scratch}}_load_{{dword|b32}}
// ISA: {{buffer|scratch}}_store_{{dword|b32}}
KERNEL private_add(int *v) {
  int bins[256] = {};
  __scoped_atomic_fetch_add(&bins[v[lane()]], v[1], RELAXED_DEVICE);
  *v = bins[v[2]];
}
