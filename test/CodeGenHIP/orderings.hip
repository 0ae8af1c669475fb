// A release waits for earlier stores and writes caches back before the atomic, and an acquire waits
// for the atomic and invalidates caches after it. Which caches follows from the scope, as in the
// memory model tables of LLVM's AMDGPUUsage. A fence that the ordering does not need fails too.

// DEFINE: %{listed} = '--implicit-check-not={{buffer_|global_inv|global_wb.*SYS}}'
// RUN: %hip --offload-arch=gfx90a -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx90a %expand %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx942 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx906 %s | %check_isa %s --check-prefixes=ISA,GFX9,GCN %{listed}
// RUN: %hip --offload-arch=gfx908 %s | %check_isa %s --check-prefixes=ISA,GFX9,GCN %{listed}
// RUN: %hip --offload-arch=gfx90a %s | %check_isa %s --check-prefixes=ISA,GFX9,GCN,CDNA2 %{listed}
// RUN: %hip --offload-arch=gfx942 %s | %check_isa %s --check-prefixes=ISA,GFX9,CDNA3 %{listed}
// RUN: %hip --offload-arch=gfx1030 %s | %check_isa %s --check-prefixes=ISA,RDNA %{listed}
// RUN: %hip --offload-arch=gfx1100 %s | %check_isa %s --check-prefixes=ISA,RDNA %{listed}
// RUN: %hip --offload-arch=gfx1201 %s | %check_isa %s --check-prefixes=ISA,GFX12 %{listed}

#include "freestanding.h"

template <int Order, int Scope> DEVICE void store_add_store(int *data, int *flag) {
  data[lane()] = 1;
  data[lane() + 64] = __scoped_atomic_fetch_add(flag + lane(), 1, Order, Scope);
}

// CHECK-LABEL: acquire_device{{[(:]}}
// IR: atomicrmw add {{.*}}, i32 1 syncscope("agent{{.*}}") acquire,
// ISA: global_atomic_add
// GFX9: s_waitcnt vmcnt(0)
// RDNA: s_waitcnt vmcnt(0)
// GFX12: s_wait_loadcnt{{(_dscnt)?}} 0x0
// GCN: buffer_wbinvl1_vol
// CDNA3: buffer_inv sc1{{$}}
// RDNA: buffer_gl1_inv
// RDNA: buffer_gl0_inv
// GFX12: global_inv scope:SCOPE_DEV
KERNEL acquire_device(int *data, int *flag) {
  store_add_store<__ATOMIC_ACQUIRE, __MEMORY_SCOPE_DEVICE>(data, flag);
}

// CHECK-LABEL: release_device{{[(:]}}
// IR: atomicrmw add {{.*}}, i32 1 syncscope("agent{{.*}}") release,
// ISA: global_store
// CDNA3: buffer_wbl2 sc1{{$}}
// GFX9: s_waitcnt vmcnt(0)
// RDNA: s_waitcnt_vscnt null, 0x0
// GFX12: s_wait_storecnt{{(_dscnt)?}} 0x0
// ISA: global_atomic_add
KERNEL release_device(int *data, int *flag) {
  store_add_store<__ATOMIC_RELEASE, __MEMORY_SCOPE_DEVICE>(data, flag);
}

// CHECK-LABEL: acq_rel_device{{[(:]}}
// IR: atomicrmw add {{.*}}, i32 1 syncscope("agent{{.*}}") acq_rel,
// ISA: global_store
// CDNA3: buffer_wbl2 sc1{{$}}
// GFX9: s_waitcnt vmcnt(0)
// RDNA: s_waitcnt_vscnt null, 0x0
// GFX12: s_wait_storecnt{{(_dscnt)?}} 0x0
// ISA: global_atomic_add
// GFX9: s_waitcnt vmcnt(0)
// RDNA: s_waitcnt vmcnt(0)
// GFX12: s_wait_loadcnt{{(_dscnt)?}} 0x0
// GCN: buffer_wbinvl1_vol
// CDNA3: buffer_inv sc1{{$}}
// RDNA: buffer_gl1_inv
// RDNA: buffer_gl0_inv
// GFX12: global_inv scope:SCOPE_DEV
KERNEL acq_rel_device(int *data, int *flag) {
  store_add_store<__ATOMIC_ACQ_REL, __MEMORY_SCOPE_DEVICE>(data, flag);
}

// CHECK-LABEL: seq_cst_device{{[(:]}}
// IR: atomicrmw add {{.*}}, i32 1 syncscope("agent{{.*}}") seq_cst,
// ISA: global_store
// CDNA3: buffer_wbl2 sc1{{$}}
// GFX9: s_waitcnt vmcnt(0)
// RDNA: s_waitcnt_vscnt null, 0x0
// GFX12: s_wait_storecnt{{(_dscnt)?}} 0x0
// ISA: global_atomic_add
// GFX9: s_waitcnt vmcnt(0)
// RDNA: s_waitcnt vmcnt(0)
// GFX12: s_wait_loadcnt{{(_dscnt)?}} 0x0
// GCN: buffer_wbinvl1_vol
// CDNA3: buffer_inv sc1{{$}}
// RDNA: buffer_gl1_inv
// RDNA: buffer_gl0_inv
// GFX12: global_inv scope:SCOPE_DEV
KERNEL seq_cst_device(int *data, int *flag) {
  store_add_store<__ATOMIC_SEQ_CST, __MEMORY_SCOPE_DEVICE>(data, flag);
}

// CHECK-LABEL: seq_cst_workgroup{{[(:]}}
// IR: atomicrmw add {{.*}}, i32 1 syncscope("workgroup{{.*}}") seq_cst,
// ISA: global_store
// RDNA: s_waitcnt_vscnt null, 0x0
// GFX12: s_wait_storecnt{{(_dscnt)?}} 0x0
// ISA: global_atomic_add
// RDNA: s_waitcnt vmcnt(0)
// GFX12: s_wait_loadcnt{{(_dscnt)?}} 0x0
// RDNA: buffer_gl0_inv
// GFX12: global_inv scope:SCOPE_SE
KERNEL seq_cst_workgroup(int *data, int *flag) {
  store_add_store<__ATOMIC_SEQ_CST, __MEMORY_SCOPE_WRKGRP>(data, flag);
}

// CHECK-LABEL: seq_cst_system{{[(:]}}
// IR: atomicrmw add {{.*}}, i32 1{{( syncscope..one-as..)?}} seq_cst,
// ISA: global_store
// CDNA2: buffer_wbl2{{$}}
// CDNA3: buffer_wbl2 sc0 sc1
// GFX12: global_wb scope:SCOPE_SYS
// GFX9: s_waitcnt vmcnt(0)
// RDNA: s_waitcnt_vscnt null, 0x0
// GFX12: s_wait_storecnt{{(_dscnt)?}} 0x0
// ISA: global_atomic_add
// GFX9: s_waitcnt vmcnt(0)
// RDNA: s_waitcnt vmcnt(0)
// GFX12: s_wait_loadcnt{{(_dscnt)?}} 0x0
// CDNA2: buffer_invl2
// GCN: buffer_wbinvl1_vol
// CDNA3: buffer_inv sc0 sc1
// RDNA: buffer_gl1_inv
// RDNA: buffer_gl0_inv
// GFX12: global_inv scope:SCOPE_SYS
KERNEL seq_cst_system(int *data, int *flag) {
  store_add_store<__ATOMIC_SEQ_CST, __MEMORY_SCOPE_SYSTEM>(data, flag);
}

// One instruction serves success and failure, so it gets the fences of both.
// CHECK-LABEL: cas_acquires_on_failure{{[(:]}}
// IR: cmpxchg {{.*}} syncscope("agent{{.*}}") release acquire,
// ISA: global_store
// CDNA3: buffer_wbl2 sc1{{$}}
// GFX9: s_waitcnt vmcnt(0)
// RDNA: s_waitcnt_vscnt null, 0x0
// GFX12: s_wait_storecnt{{(_dscnt)?}} 0x0
// ISA: global_atomic_cmpswap
// GFX9: s_waitcnt vmcnt(0)
// RDNA: s_waitcnt vmcnt(0)
// GFX12: s_wait_loadcnt{{(_dscnt)?}} 0x0
// GCN: buffer_wbinvl1_vol
// CDNA3: buffer_inv sc1{{$}}
// RDNA: buffer_gl1_inv
// RDNA: buffer_gl0_inv
// GFX12: global_inv scope:SCOPE_DEV
KERNEL cas_acquires_on_failure(int *data, int *flag) {
  int expected = data[lane()] = 1;
  __scoped_atomic_compare_exchange_n(flag + lane(), &expected, 2, false, __ATOMIC_RELEASE,
                                     __ATOMIC_ACQUIRE, __MEMORY_SCOPE_DEVICE);
  data[lane() + 64] = expected;
}
