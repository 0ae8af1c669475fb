// __scoped_atomic_thread_fence is a fence of its scope.

// REQUIRES: clang-ge-20
// RUN: %hip --offload-arch=gfx942 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx942 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx942 %s \
// RUN:   | %check_isa %s --check-prefix=ISA --implicit-check-not=buffer_

#include "freestanding.h"

// CHECK-LABEL: workgroup_then_device{{[(:]}}
// IR: fence syncscope("workgroup") acq_rel
// IR: fence syncscope("agent") seq_cst
// ISA-COUNT-2: global_store_dword
// ISA: buffer_wbl2 sc1{{$}}
// ISA: buffer_inv sc1{{$}}
KERNEL workgroup_then_device(int *p) {
  p[lane()] = 1;
  __scoped_atomic_thread_fence(__ATOMIC_ACQ_REL, __MEMORY_SCOPE_WRKGRP);
  p[lane() + 64] = 2;
  __scoped_atomic_thread_fence(__ATOMIC_SEQ_CST, __MEMORY_SCOPE_DEVICE);
}
