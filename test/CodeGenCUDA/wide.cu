// From sm_90 on, a 128-bit exchange or compare-and-swap is one instruction, and other operations
// loop on that CAS. sm_80 has no such instruction, so there the compile must fail.

// RUN: %cuda --offload-arch=sm_90 -Wno-atomic-alignment -emit-llvm %s \
// RUN:   | %check_ir %s --check-prefix=IR
// RUN: %cuda --offload-arch=sm_90 -Wno-atomic-alignment %expand %s \
// RUN:   | %check_ir %s --check-prefix=EXPANDED
// RUN: %cuda --offload-arch=sm_90 -Wno-atomic-alignment %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX %if clang-ge-23 %{ --check-prefix=FIRST-PTX %} < %t.ptx
// RUN: sass sm_90 < %t.ptx \
// RUN:   | %check_sass %s --check-prefix=SASS %if clang-ge-23 %{ --check-prefix=FIRST-SASS %}
// RUN: not %cuda --offload-arch=sm_80 -Wno-atomic-alignment %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SM80
// SM80: error: {{.*}}unsupported {{atomic|cmpxchg}}

#include "freestanding.h"

// CHECK-LABEL: exchange_and_cas{{[(:]}}
// IR: atomicrmw xchg ptr {{.*}}, i128 {{.*}}, align 16
// IR: cmpxchg ptr {{.*}}, i128 7 {{.*}}, align 16
// EXPANDED: atomicrmw xchg
// EXPANDED: cmpxchg
// PTX: atom{{.*}}.exch.b128
// PTX: atom{{.*}}.cas.b128
// SASS: ATOMG.E.EXCH.128.STRONG
// SASS: ATOMG.E.CAS.128.STRONG
KERNEL exchange_and_cas(__int128 *p, __int128 *v) {
  __int128 old = __atomic_exchange_n(p + lane(), *v, __ATOMIC_RELAXED);
  __atomic_compare_exchange_n(p + lane(), &old, 7, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  *v = old;
}

// Clang 23 reads the first value with a CAS of its own, before the loop.
// CHECK-LABEL: add_i128{{[(:]}}
// IR: atomicrmw add ptr {{.*}}, i128
// EXPANDED: add i128
// EXPANDED: cmpxchg ptr {{.*}}, i128 %
// EXPANDED: br i1 {{.*}}, label %atomicrmw.start
// FIRST-PTX: atom{{.*}}.cas.b128
// PTX: atom{{.*}}.cas.b128
// PTX: bra
// FIRST-SASS: ATOMG.E.CAS.128
// SASS: ATOMG.E.CAS.128
// SASS: BRA {{.*}} // backward
KERNEL add_i128(__int128 *p, __int128 *v) {
  *v = __scoped_atomic_fetch_add(p + lane(), *v, RELAXED_DEVICE);
}
