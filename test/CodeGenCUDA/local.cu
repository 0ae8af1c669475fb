// An atomic on a thread's own local memory becomes a plain load and store. PTX's atom is defined
// only for global and shared memory, and faults on a local address.

// RUN: %cuda --offload-arch=sm_90 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %cuda --offload-arch=sm_90 %expand %s | %check_ir %s --check-prefix=EXPANDED
// RUN: %cuda --offload-arch=sm_80 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_80 < %t.ptx | %check_sass %s --check-prefix=SASS
// RUN: %cuda --offload-arch=sm_90 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_90 < %t.ptx | %check_sass %s --check-prefix=SASS

#include "freestanding.h"

// CHECK-LABEL: local_add{{[(:]}}
// IR: alloca [64 x i32]
// IR: atomicrmw add
// EXPANDED: [[OLD:%.*]] = load i32, ptr addrspace(5) [[SLOT:%[^,]*]],
// EXPANDED-NEXT: [[NEW:%.*]] = add i32 [[OLD]],
// EXPANDED-NEXT: store i32 [[NEW]], ptr addrspace(5) [[SLOT]],
// PTX: ld.local
// PTX: st.local
// SASS: LDL
// SASS: STL
KERNEL local_add(int *index, int step) {
  int counts[64] = {};
  __scoped_atomic_fetch_add(&counts[index[lane()]], step, RELAXED_DEVICE);
  *index = counts[step];
}
