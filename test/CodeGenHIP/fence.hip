// A release fence waits for earlier stores and writes caches back; an acquire fence invalidates
// them. The sequences are those of the memory model tables in LLVM's AMDGPUUsage.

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

#define BETWEEN_STORES(Fence) p[lane()] = 1, Fence, p[lane() + 64] = 2

// CHECK-LABEL: release_device{{[(:]}}
// IR: fence syncscope("agent") release
// ISA: global_store
// CDNA3: buffer_wbl2 sc1{{$}}
// GFX9: s_waitcnt vmcnt(0)
// RDNA: s_waitcnt_vscnt null, 0x0
// GFX12: s_wait_storecnt{{(_dscnt)?}} 0x0
// ISA: global_store
KERNEL release_device(int *p) {
  BETWEEN_STORES(__builtin_amdgcn_fence(__ATOMIC_RELEASE, "agent"));
}

// CHECK-LABEL: acquire_device{{[(:]}}
// IR: fence syncscope("agent") acquire
// ISA: global_store
// GCN: buffer_wbinvl1_vol
// CDNA3: buffer_inv sc1{{$}}
// RDNA: buffer_gl1_inv
// RDNA: buffer_gl0_inv
// GFX12: global_inv scope:SCOPE_DEV
// ISA: global_store
KERNEL acquire_device(int *p) {
  BETWEEN_STORES(__builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent"));
}

// CHECK-LABEL: acq_rel_workgroup{{[(:]}}
// IR: fence syncscope("workgroup") acq_rel
// ISA: global_store
// RDNA: s_waitcnt_vscnt null, 0x0
// GFX12: s_wait_storecnt{{(_dscnt)?}} 0x0
// RDNA: buffer_gl0_inv
// GFX12: global_inv scope:SCOPE_SE
// ISA: global_store
KERNEL acq_rel_workgroup(int *p) {
  BETWEEN_STORES(__builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "workgroup"));
}

// CHECK-LABEL: seq_cst_system{{[(:]}}
// IR: fence seq_cst
// ISA: global_store
// CDNA2: buffer_wbl2{{$}}
// CDNA3: buffer_wbl2 sc0 sc1
// GFX12: global_wb scope:SCOPE_SYS
// GFX9: s_waitcnt vmcnt(0)
// RDNA: s_waitcnt_vscnt null, 0x0
// GFX12: s_wait_storecnt{{(_dscnt)?}} 0x0
// CDNA2: buffer_invl2
// GCN: buffer_wbinvl1_vol
// CDNA3: buffer_inv sc0 sc1
// RDNA: buffer_gl1_inv
// RDNA: buffer_gl0_inv
// GFX12: global_inv scope:SCOPE_SYS
// ISA: global_store
KERNEL seq_cst_system(int *p) {
  BETWEEN_STORES(__atomic_thread_fence(__ATOMIC_SEQ_CST));
}

// CHECK-LABEL: signal_fence{{[(:]}}
// IR: fence syncscope("singlethread") seq_cst
// ISA: global_store
// ISA-NOT: s_wait
// ISA: global_store
KERNEL signal_fence(int *p) { BETWEEN_STORES(__atomic_signal_fence(__ATOMIC_SEQ_CST)); }
