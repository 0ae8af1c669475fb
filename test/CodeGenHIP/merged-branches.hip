// An atomic that both arms of a branch begin with stays native when the optimiser makes one of them.
// Each carries the promise that memory is not fine-grained, so the one that is left must too.

// RUN: %hip --offload-arch=gfx90a -munsafe-fp-atomics %expand %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx90a -munsafe-fp-atomics %s | %check_isa %s --check-prefix=ISA

#include "freestanding.h"

// CHECK-LABEL: hoisted{{[(:]}}
// IR: atomicrmw fadd
// ISA: global_atomic_add_f64
KERNEL hoisted(double *p, double v, int which, int *first, long *second) {
  p += lane();
  if (which) {
    __scoped_atomic_fetch_add(p, v, RELAXED_DEVICE);
    *first = 1;
  } else {
    __scoped_atomic_fetch_add(p, v, RELAXED_DEVICE);
    *second = 2;
  }
}
