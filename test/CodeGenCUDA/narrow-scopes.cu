// An atomic is no wider in scope than it was asked to be. PTX's narrowest scope is the block, .cta,
// which also serves a warp or a thread; SASS calls it SM.

// RUN: %cuda --offload-arch=sm_90 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %cuda --offload-arch=sm_90 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %cuda --offload-arch=sm_80 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_80 < %t.ptx | %check_sass %s --check-prefix=SASS
// RUN: %cuda --offload-arch=sm_90 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_90 < %t.ptx | %check_sass %s --check-prefix=SASS

#include "freestanding.h"

template <int Scope> DEVICE void load_add_cas_store(int *word) {
  int seen = __scoped_atomic_load_n(word, __ATOMIC_RELAXED, Scope);
  seen = __scoped_atomic_fetch_add(word, seen, __ATOMIC_RELAXED, Scope);
  __scoped_atomic_compare_exchange_n(word, &seen, 1, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED,
                                     Scope);
  __scoped_atomic_store_n(word, seen, __ATOMIC_RELAXED, Scope);
}

// CHECK-LABEL: warp_scope{{[(:]}}
// IR: load atomic {{.*}} syncscope("block") monotonic
// IR: atomicrmw add {{.*}} syncscope("block") monotonic
// IR: cmpxchg {{.*}} syncscope("block") monotonic monotonic
// IR: store atomic {{.*}} syncscope("block") monotonic
// PTX: ld.relaxed.cta.global
// PTX: atom.relaxed.cta.global.add.u32
// PTX: atom.relaxed.cta.global.cas.b32
// PTX: st.relaxed.cta.global
// SASS: LDG.E.STRONG.SM
// SASS: ATOMG.E.ADD.STRONG.SM
// SASS: ATOMG.E.CAS.STRONG.SM
// SASS: STG.E.STRONG.SM
KERNEL warp_scope(int *p) { load_add_cas_store<__MEMORY_SCOPE_WVFRNT>(p + lane()); }

// CHECK-LABEL: block_scope{{[(:]}}
// IR: load atomic {{.*}} syncscope("block") monotonic
// IR: atomicrmw add {{.*}} syncscope("block") monotonic
// IR: cmpxchg {{.*}} syncscope("block") monotonic monotonic
// IR: store atomic {{.*}} syncscope("block") monotonic
// PTX: ld.relaxed.cta.global
// PTX: atom.relaxed.cta.global.add.u32
// PTX: atom.relaxed.cta.global.cas.b32
// PTX: st.relaxed.cta.global
// SASS: LDG.E.STRONG.SM
// SASS: ATOMG.E.ADD.STRONG.SM
// SASS: ATOMG.E.CAS.STRONG.SM
// SASS: STG.E.STRONG.SM
KERNEL block_scope(int *p) { load_add_cas_store<__MEMORY_SCOPE_WRKGRP>(p + lane()); }

// CHECK-LABEL: device_scope{{[(:]}}
// IR: load atomic {{.*}} syncscope("device") monotonic
// IR: atomicrmw add {{.*}} syncscope("device") monotonic
// IR: cmpxchg {{.*}} syncscope("device") monotonic monotonic
// IR: store atomic {{.*}} syncscope("device") monotonic
// PTX: ld.relaxed.gpu.global
// PTX: atom.relaxed.gpu.global.add.u32
// PTX: atom.relaxed.gpu.global.cas.b32
// PTX: st.relaxed.gpu.global
// SASS: LDG.E.STRONG.GPU
// SASS: ATOMG.E.ADD.STRONG.GPU
// SASS: ATOMG.E.CAS.STRONG.GPU
// SASS: STG.E.STRONG.GPU
KERNEL device_scope(int *p) { load_add_cas_store<__MEMORY_SCOPE_DEVICE>(p + lane()); }

// CHECK-LABEL: scoped_fences{{[(:]}}
// IR: fence syncscope("block") acq_rel
// IR: fence syncscope("device") seq_cst
// PTX: fence.acq_rel.cta
// PTX: fence.sc.gpu
// SASS: MEMBAR.ALL.CTA
// SASS: MEMBAR.SC.GPU
KERNEL scoped_fences(int *p) {
  *p = 1, __scoped_atomic_thread_fence(__ATOMIC_ACQ_REL, __MEMORY_SCOPE_WRKGRP);
  *p = 2, __scoped_atomic_thread_fence(__ATOMIC_SEQ_CST, __MEMORY_SCOPE_DEVICE);
}
