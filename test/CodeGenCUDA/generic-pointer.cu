// Through a generic pointer, one atom in PTX becomes two paths in SASS where shared memory lacks
// the instruction: native for global memory, and a loop if the address turns out to be shared.

// RUN: %cuda --offload-arch=sm_90 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %cuda --offload-arch=sm_80 %expand %s | %check_ir %s --check-prefix=IR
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

// CHECK-LABEL: generic_i64{{[(:]}}
// IR: atomicrmw add ptr %{{.*}}, i64
// PTX: atom{{.*}}.add.u64
// SASS: ATOM.E.ADD.64.STRONG.GPU
// SASS: QSPC.E.S
// SASS: ATOMS.CAST.SPIN.64
// SASS: BRA {{.*}} // backward
KERNEL generic_i64(long **p, long *v) {
  *v = __scoped_atomic_fetch_add(generic_slot(p), *v, RELAXED_DEVICE);
}
