// A system-scope compare-and-swap says .sys, and so does the CAS of an emulated operation.

// RUN: %cuda --offload-arch=sm_90 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %cuda --offload-arch=sm_80 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_80 < %t.ptx | %check_sass %s --check-prefix=SASS
// RUN: %cuda --offload-arch=sm_90 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_90 < %t.ptx | %check_sass %s --check-prefix=SASS

#include "freestanding.h"

// CHECK-LABEL: system_cas{{[(:]}}
// IR: cmpxchg {{.*}}, i32 1 monotonic monotonic
// PTX: atom{{(.relaxed)?}}.sys.global.cas.b32
// SASS: ATOMG.E.CAS.STRONG.SYS
KERNEL system_cas(int *p, int *expected) {
  __atomic_compare_exchange_n(p + lane(), expected, 1, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}

// CHECK-LABEL: system_nand{{[(:]}}
// IR: atomicrmw nand
// PTX: atom{{(.relaxed)?}}.sys.global.cas.b32
// SASS: ATOMG.E.CAS.STRONG.SYS
// SASS: BRA {{.*}} // backward
KERNEL system_nand(int *p, int v) { __atomic_fetch_nand(p + lane(), v, __ATOMIC_RELAXED); }
