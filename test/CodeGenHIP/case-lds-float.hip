// __builtin_amdgcn_ds_faddf, ds_fminf and ds_fmaxf are one LDS instruction each, and honour their
// ordering, scope and volatile arguments. Results go through a real pointer, so that they are kept.

// DEFINE: %{cc1} = %clang_cc1 -triple amdgcn-amd-amdhsa -fcuda-is-device -x hip -I %inputs %s -o -
// DEFINE: %{expand} = -O2 -S -mllvm -stop-after=atomic-expand
// RUN: %{cc1} -target-cpu gfx90a -emit-llvm | FileCheck %s --check-prefix=O0
// RUN: %{cc1} -target-cpu gfx942 -emit-llvm | FileCheck %s --check-prefix=O0
// RUN: %{cc1} -target-cpu gfx90a -O2 -emit-llvm | %check_ir %s --check-prefix=IR
// RUN: %{cc1} -target-cpu gfx942 -O2 -emit-llvm | %check_ir %s --check-prefix=IR
// RUN: %{cc1} -target-cpu gfx90a %{expand} | %check_ir %s --check-prefix=IR
// RUN: %{cc1} -target-cpu gfx942 %{expand} | %check_ir %s --check-prefix=IR
// RUN: %{cc1} -target-cpu gfx90a -O2 -S | %check_isa %s --check-prefix=ISA
// RUN: %{cc1} -target-cpu gfx942 -O2 -S | %check_isa %s --check-prefix=ISA

#include "freestanding.h"
#include "lds_float.h"

// O0-LABEL: @generic_pointer(
// O0: [[LDS:%.*]] = addrspacecast ptr %{{.*}} to ptr addrspace(3)
// O0: [[OLD:%.*]] = atomicrmw fadd ptr addrspace(3) [[LDS]], float %{{[^ ]*}} monotonic, align 4
// O0: store float [[OLD]], ptr
// CHECK-LABEL: generic_pointer{{[(:]}}
// IR: [[LDS:%.*]] = addrspacecast ptr %{{.*}} to ptr addrspace(3)
// IR: [[OLD:%.*]] = atomicrmw fadd ptr addrspace(3) [[LDS]], float %{{[^ ]*}} monotonic, align 4
// IR: store float [[OLD]], ptr
// ISA: ds_add_rtn_f32 [[OLD:v[0-9]+]],
// ISA: global_store_dword {{[^,]*}}, [[OLD]],
KERNEL generic_pointer(float **table, float *old, float v) {
  *old = __builtin_amdgcn_ds_faddf((LdsFloat *)generic_slot(table), v, 0, 0, false);
}

// CHECK-LABEL: result_dropped{{[(:]}}
// IR: atomicrmw fadd ptr addrspace(3) {{.*}}, float %{{[^ ]*}} monotonic, align 4
// ISA: ds_add_f32
KERNEL result_dropped(float v) { lds_add(shared_slot<float>(), v); }

// CHECK-LABEL: min_and_max{{[(:]}}
// IR: [[LEAST:%.*]] = atomicrmw fmin ptr addrspace(3) {{.*}}, float %{{[^ ]*}} monotonic, align 4
// IR: [[OLD:%.*]] = atomicrmw fmax ptr addrspace(3) {{.*}}, float [[LEAST]] monotonic, align 4
// IR: store float [[OLD]], ptr
// ISA: ds_min_rtn_f32
// ISA: ds_max_rtn_f32
KERNEL min_and_max(float *old, float v) {
  *old = lds_max(shared_slot<float>(), lds_min(shared_slot<float>(), v));
}

// CHECK-LABEL: orderings{{[(:]}}
// IR: atomicrmw fadd {{.*}}, float %{{[^ ]*}} acquire, align 4
// IR: atomicrmw fmin {{.*}}, float %{{[^ ]*}} release, align 4
// IR: atomicrmw fmax {{.*}}, float %{{[^ ]*}} acq_rel, align 4
// IR: atomicrmw fadd {{.*}}, float %{{[^ ]*}} seq_cst, align 4
// ISA: ds_add_f32
// ISA: s_waitcnt {{.*}}lgkmcnt(0)
// ISA: ds_min_f32
// ISA: s_waitcnt {{.*}}lgkmcnt(0)
// ISA: ds_max_f32
// ISA: s_waitcnt {{.*}}lgkmcnt(0)
// ISA: ds_add_f32
// ISA: s_waitcnt {{.*}}lgkmcnt(0)
KERNEL orderings(float v) {
  auto *p = (LdsFloat *)shared_slot<float>();
  __builtin_amdgcn_ds_faddf(p, v, __ATOMIC_ACQUIRE, __MEMORY_SCOPE_SYSTEM, false);
  __builtin_amdgcn_ds_fminf(p, v, __ATOMIC_RELEASE, __MEMORY_SCOPE_SYSTEM, false);
  __builtin_amdgcn_ds_fmaxf(p, v, __ATOMIC_ACQ_REL, __MEMORY_SCOPE_SYSTEM, false);
  __builtin_amdgcn_ds_faddf(p, v, __ATOMIC_SEQ_CST, __MEMORY_SCOPE_SYSTEM, false);
}

// CHECK-LABEL: scopes_and_volatile{{[(:]}}
// IR: atomicrmw fadd {{.*}} syncscope("agent") monotonic
// IR: atomicrmw fmin {{.*}} syncscope("workgroup") monotonic
// IR: atomicrmw fmax {{.*}} syncscope("wavefront") monotonic
// IR: atomicrmw volatile fadd {{.*}} syncscope("singlethread") monotonic
// IR: atomicrmw volatile fmin
// IR: atomicrmw volatile fmax
// ISA: ds_add_f32
// ISA: ds_min_f32
// ISA: ds_max_f32
// ISA: ds_add_f32
// ISA: ds_min_f32
// ISA: ds_max_f32
KERNEL scopes_and_volatile(float v) {
  auto *p = (LdsFloat *)shared_slot<float>();
  __builtin_amdgcn_ds_faddf(p, v, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE, false);
  __builtin_amdgcn_ds_fminf(p, v, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP, false);
  __builtin_amdgcn_ds_fmaxf(p, v, __ATOMIC_RELAXED, __MEMORY_SCOPE_WVFRNT, false);
  __builtin_amdgcn_ds_faddf(p, v, __ATOMIC_RELAXED, __MEMORY_SCOPE_SINGLE, true);
  __builtin_amdgcn_ds_fminf(p, v, __ATOMIC_RELAXED, __MEMORY_SCOPE_SINGLE, true);
  __builtin_amdgcn_ds_fmaxf(p, v, __ATOMIC_RELAXED, __MEMORY_SCOPE_SINGLE, true);
}
