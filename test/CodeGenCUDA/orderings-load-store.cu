// Acquire loads, release stores and C++ fences keep their ordering, as PTX's memory model maps
// them.

// RUN: %cuda --offload-arch=sm_90 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %cuda --offload-arch=sm_90 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %cuda --offload-arch=sm_80 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX '--implicit-check-not={{fence[.]|MEMBAR}}' < %t.ptx
// RUN: sass sm_80 < %t.ptx \
// RUN:   | %check_sass %s --check-prefix=SASS '--implicit-check-not={{fence[.]|MEMBAR}}'
// RUN: %cuda --offload-arch=sm_90 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX '--implicit-check-not={{fence[.]|MEMBAR}}' < %t.ptx
// RUN: sass sm_90 < %t.ptx \
// RUN:   | %check_sass %s --check-prefix=SASS '--implicit-check-not={{fence[.]|MEMBAR}}'

#include "freestanding.h"

// CHECK-LABEL: acquire_load{{[(:]}}
// IR: load atomic {{.*}} acquire
// PTX: ld.acquire.sys.global
// SASS: LDG.E.STRONG.SYS
// SASS: CCTL.IVALL
KERNEL acquire_load(int *p) { p[lane() + 64] = __atomic_load_n(p + lane(), __ATOMIC_ACQUIRE); }

// CHECK-LABEL: release_store{{[(:]}}
// IR: store atomic {{.*}} release
// PTX: st.release.sys.global
// SASS: MEMBAR.ALL.SYS
// SASS: STG.E.STRONG.SYS
KERNEL release_store(int *p) { __atomic_store_n(p + lane(), 1, __ATOMIC_RELEASE); }

// CHECK-LABEL: seq_cst_load{{[(:]}}
// IR: load atomic {{.*}} seq_cst
// PTX: fence.sc.sys
// PTX: ld.acquire.sys.global
// SASS: MEMBAR.SC.SYS
// SASS: LDG.E.STRONG.SYS
// SASS: CCTL.IVALL
KERNEL seq_cst_load(int *p) { p[lane() + 64] = __atomic_load_n(p + lane(), __ATOMIC_SEQ_CST); }

// CHECK-LABEL: thread_fences{{[(:]}}
// IR: fence release
// IR: fence seq_cst
// PTX: fence.{{release|acq_rel}}.sys
// PTX: fence.sc.sys
// SASS: MEMBAR.ALL.SYS
// SASS: MEMBAR.SC.SYS
KERNEL thread_fences(int *p) {
  p[lane()] = 1;
  __atomic_thread_fence(__ATOMIC_RELEASE);
  p[lane() + 64] = 2;
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  p[lane() + 128] = 3;
}
