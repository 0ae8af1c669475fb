// Where a whole warp adds to one address, ptxas has one lane do it for all with a single atomic. IR
// and PTX show nothing of this.

// RUN: %cuda --offload-arch=sm_90 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %cuda --offload-arch=sm_80 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %cuda --offload-arch=sm_90 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %cuda --offload-arch=sm_75 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_75 < %t.ptx | %check_sass %s --check-prefix=SASS
// RUN: %cuda --offload-arch=sm_80 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_80 < %t.ptx | %check_sass %s --check-prefix=SASS
// RUN: %cuda --offload-arch=sm_90 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_90 < %t.ptx | %check_sass %s --check-prefix=SASS

#include "freestanding.h"

// CHECK-LABEL: uniform_address{{[(:]}}
// IR: atomicrmw add
// PTX: atom{{.*}}.global.add.u32
// SASS: VOTE
// SASS: POPC
// SASS: @{{!?}}P{{[0-9]}} ATOMG.E.ADD.STRONG.GPU
// SASS: SHFL
KERNEL uniform_address(int *p, int *old) {
  old[lane()] = __scoped_atomic_fetch_add(p, 1, RELAXED_DEVICE);
}

// CHECK-LABEL: divergent_address{{[(:]}}
// IR: atomicrmw add
// PTX: atom{{.*}}.global.add.u32
// SASS-NOT: VOTE
// SASS: ATOMG.E.ADD.STRONG.GPU
KERNEL divergent_address(int *p, int *old) {
  old[lane()] = __scoped_atomic_fetch_add(p + lane(), 1, RELAXED_DEVICE);
}
