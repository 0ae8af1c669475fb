// A read-modify-write keeps its ordering. In SASS a release is a MEMBAR before the atomic and an
// acquire is a CCTL.IVALL after it; seq_cst starts with fence.sc, as PTX's memory model maps it.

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

// CHECK-LABEL: add_acquire{{[(:]}}
// IR: atomicrmw add {{.*}}, i32 1 acquire,
// EXPANDED: atomicrmw add
// PTX: atom.acquire.sys.global.add.u32
// SASS: ATOMG.E.ADD.STRONG.SYS
// SASS: CCTL.IVALL
KERNEL add_acquire(int *p) { p[lane() + 64] = __atomic_fetch_add(p + lane(), 1, __ATOMIC_ACQUIRE); }

// CHECK-LABEL: add_release{{[(:]}}
// IR: atomicrmw add {{.*}}, i32 1 release,
// EXPANDED: atomicrmw add
// PTX: atom.release.sys.global.add.u32
// SASS: MEMBAR.ALL.SYS
// SASS: ATOMG.E.ADD.STRONG.SYS
KERNEL add_release(int *p) { p[lane() + 64] = __atomic_fetch_add(p + lane(), 1, __ATOMIC_RELEASE); }

// CHECK-LABEL: add_acq_rel{{[(:]}}
// IR: atomicrmw add {{.*}}, i32 1 acq_rel,
// EXPANDED: atomicrmw add
// PTX: atom.acq_rel.sys.global.add.u32
// SASS: MEMBAR.ALL.SYS
// SASS: ATOMG.E.ADD.STRONG.SYS
// SASS: CCTL.IVALL
KERNEL add_acq_rel(int *p) { p[lane() + 64] = __atomic_fetch_add(p + lane(), 1, __ATOMIC_ACQ_REL); }

// CHECK-LABEL: add_seq_cst{{[(:]}}
// IR: atomicrmw add {{.*}}, i32 1 seq_cst,
// EXPANDED: atomicrmw add
// PTX: fence.sc.sys
// PTX: atom.{{acquire|acq_rel}}.sys.global.add.u32
// SASS: MEMBAR.SC.SYS
// SASS: CCTL.IVALL
// SASS: ATOMG.E.ADD.STRONG.SYS
// SASS: CCTL.IVALL
KERNEL add_seq_cst(int *p) { p[lane() + 64] = __atomic_fetch_add(p + lane(), 1, __ATOMIC_SEQ_CST); }
