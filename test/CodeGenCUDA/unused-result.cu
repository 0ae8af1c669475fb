// An atomic whose result is dropped becomes a reduction, RED, which does not wait for memory. PTX
// says atom either way; ptxas makes the choice.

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

// CHECK-LABEL: result_used{{[(:]}}
// IR: [[OLD:%.*]] = atomicrmw add
// IR: store i32 [[OLD]],
// PTX: atom{{.*}}.global.add.u32
// SASS: ATOMG.E.ADD.STRONG.GPU
KERNEL result_used(int *p, int *old, int v) {
  *old = __scoped_atomic_fetch_add(p + lane(), v, RELAXED_DEVICE);
}

// CHECK-LABEL: result_dropped{{[(:]}}
// IR: atomicrmw add
// IR: atomicrmw umax
// PTX: {{atom|red}}{{.*}}.global.add.u32
// PTX: {{atom|red}}{{.*}}.global.max.u64
// SASS: {{REDG?}}.E.ADD.STRONG.GPU
// SASS: {{REDG?}}.E.MAX.64.STRONG.GPU
KERNEL result_dropped(int *p, unsigned long *wide, int v) {
  __scoped_atomic_fetch_add(p + lane(), v, RELAXED_DEVICE);
  __scoped_atomic_fetch_max(wide + lane(), v, RELAXED_DEVICE);
}
