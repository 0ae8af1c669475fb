// A system-scope read-modify-write says .sys. A bare atom means .gpu, which is not atomic with
// respect to the host or another GPU.

// RUN: %cuda --offload-arch=sm_90 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %cuda --offload-arch=sm_90 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %cuda --offload-arch=sm_80 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_80 < %t.ptx | %check_sass %s --check-prefix=SASS
// RUN: %cuda --offload-arch=sm_90 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_90 < %t.ptx | %check_sass %s --check-prefix=SASS

#include "freestanding.h"

// CHECK-LABEL: system_add{{[(:]}}
// IR: atomicrmw add {{.*}}, i32 %{{[^ ]*}} monotonic
// PTX: atom{{(.relaxed)?}}.sys.global.add.u32
// SASS: ATOMG.E.ADD.STRONG.SYS
KERNEL system_add(int *p, int *v) {
  *v = __scoped_atomic_fetch_add(p + lane(), *v, __ATOMIC_RELAXED, __MEMORY_SCOPE_SYSTEM);
}
