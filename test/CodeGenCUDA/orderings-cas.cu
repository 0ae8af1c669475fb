// A compare-and-swap keeps its ordering, by the same instructions as any read-modify-write.

// RUN: %cuda --offload-arch=sm_90 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %cuda --offload-arch=sm_90 %expand %s | %check_ir %s --check-prefix=EXPANDED
// RUN: %cuda --offload-arch=sm_80 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX \
// RUN:   '--implicit-check-not={{fence|membar|MEMBAR|CCTL}}' < %t.ptx
// RUN: sass sm_80 < %t.ptx \
// RUN:   | %check_sass %s --check-prefix=SASS '--implicit-check-not={{fence|membar|MEMBAR|CCTL}}'
// RUN: %cuda --offload-arch=sm_90 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX \
// RUN:   '--implicit-check-not={{fence|membar|MEMBAR|CCTL}}' < %t.ptx
// RUN: sass sm_90 < %t.ptx \
// RUN:   | %check_sass %s --check-prefix=SASS '--implicit-check-not={{fence|membar|MEMBAR|CCTL}}'

#include "freestanding.h"

template <int Success, int Failure> DEVICE void take(int *lock) {
  int owner = 0;
  __atomic_compare_exchange_n(lock + lane(), &owner, 1, false, Success, Failure);
  lock[lane() + 64] = owner;
}

// CHECK-LABEL: cas_acquire{{[(:]}}
// IR: cmpxchg {{.*}}, i32 1 acquire acquire,
// EXPANDED: cmpxchg
// PTX: atom.acquire{{(.sys)?}}.global.cas.b32
// SASS: ATOMG.E.CAS.STRONG
// SASS: CCTL.IVALL
KERNEL cas_acquire(int *lock) { take<__ATOMIC_ACQUIRE, __ATOMIC_ACQUIRE>(lock); }

// CHECK-LABEL: cas_release{{[(:]}}
// IR: cmpxchg {{.*}}, i32 1 release monotonic,
// EXPANDED: cmpxchg
// PTX: atom.release{{(.sys)?}}.global.cas.b32
// SASS: MEMBAR.ALL
// SASS: ATOMG.E.CAS.STRONG
KERNEL cas_release(int *lock) { take<__ATOMIC_RELEASE, __ATOMIC_RELAXED>(lock); }

// CHECK-LABEL: cas_acq_rel{{[(:]}}
// IR: cmpxchg {{.*}}, i32 1 acq_rel acquire,
// EXPANDED: cmpxchg
// PTX: atom.acq_rel{{(.sys)?}}.global.cas.b32
// SASS: MEMBAR.ALL
// SASS: ATOMG.E.CAS.STRONG
// SASS: CCTL.IVALL
KERNEL cas_acq_rel(int *lock) { take<__ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE>(lock); }

// CHECK-LABEL: cas_seq_cst{{[(:]}}
// IR: cmpxchg {{.*}}, i32 1 seq_cst seq_cst,
// EXPANDED: cmpxchg
// PTX: fence.sc.sys
// PTX: atom.{{acquire|acq_rel}}{{(.sys)?}}.global.cas.b32
// SASS: MEMBAR.SC
// SASS: CCTL.IVALL
// SASS: ATOMG.E.CAS.STRONG
// SASS: CCTL.IVALL
KERNEL cas_seq_cst(int *lock) { take<__ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST>(lock); }
