// A relaxed 32- or 64-bit compare-and-swap, strong or weak, is one instruction, with no loop and no
// fence.

// RUN: %cuda --offload-arch=sm_90 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %cuda --offload-arch=sm_80 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %cuda --offload-arch=sm_90 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %cuda --offload-arch=sm_75 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX '--implicit-check-not={{fence|MEMBAR|backward}}' < %t.ptx
// RUN: sass sm_75 < %t.ptx \
// RUN:   | %check_sass %s --check-prefix=SASS '--implicit-check-not={{fence|MEMBAR|backward}}'
// RUN: %cuda --offload-arch=sm_80 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX '--implicit-check-not={{fence|MEMBAR|backward}}' < %t.ptx
// RUN: sass sm_80 < %t.ptx \
// RUN:   | %check_sass %s --check-prefix=SASS '--implicit-check-not={{fence|MEMBAR|backward}}'
// RUN: %cuda --offload-arch=sm_90 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX '--implicit-check-not={{fence|MEMBAR|backward}}' < %t.ptx
// RUN: sass sm_90 < %t.ptx \
// RUN:   | %check_sass %s --check-prefix=SASS '--implicit-check-not={{fence|MEMBAR|backward}}'

#include "freestanding.h"

template <bool Weak, class T> DEVICE T compare_swap(T *p, T seen) {
  __atomic_compare_exchange_n(p, &seen, 7, Weak, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return seen;
}

// CHECK-LABEL: global_strong{{[(:]}}
// IR: cmpxchg ptr {{.*}}, i32 7 monotonic monotonic, align 4
// IR: cmpxchg ptr {{.*}}, i64 7 monotonic monotonic, align 8
// PTX: atom{{.*}}.global.cas.b32
// PTX: atom{{.*}}.global.cas.b64
// SASS: ATOMG.E.CAS.STRONG
// SASS: ATOMG.E.CAS.64.STRONG
KERNEL global_strong(int *p, long *wide, long *v) {
  *v = compare_swap<false, long>(wide + lane(), compare_swap<false, int>(p + lane(), *v));
}

// CHECK-LABEL: shared_weak{{[(:]}}
// IR: cmpxchg weak ptr {{.*}}, align 4
// IR: cmpxchg weak ptr {{.*}}, align 8
// PTX: atom{{.*}}.shared.cas.b32
// PTX: atom{{.*}}.shared.cas.b64
// SASS: ATOMS.CAS R
// SASS: ATOMS.CAS.64 R
KERNEL shared_weak(long *v) {
  int old = compare_swap<true, int>(shared_slot<int>(), *v);
  *v = compare_swap<true, long>(shared_slot<long>(), old);
}

// CHECK-LABEL: generic_strong{{[(:]}}
// IR: cmpxchg ptr {{.*}}, align 4
// PTX: atom{{.*}}.cas.b32
// SASS: ATOM.E.CAS.STRONG
KERNEL generic_strong(int **p, int *v) { *v = compare_swap<false>(generic_slot(p), *v); }
