// A relaxed load, read-modify-write and store carry exactly the cache bits of their scope, and no
// fence. The bits are those of the memory model tables in LLVM's AMDGPUUsage. On an atomic, glc and
// sc0 mean "return the old value" and say nothing of scope.

// DEFINE: %{no_fence} = '--implicit-check-not={{buffer_|global_(wb|inv)}}'
// RUN: %hip --offload-arch=gfx90a -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx90a %expand %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx942 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx906 %s | %check_isa %s --check-prefix=GFX9 %{no_fence}
// RUN: %hip --offload-arch=gfx908 %s | %check_isa %s --check-prefix=GFX9 %{no_fence}
// RUN: %hip --offload-arch=gfx90a %s | %check_isa %s --check-prefix=GFX9 %{no_fence}
// RUN: %hip --offload-arch=gfx942 %s | %check_isa %s --check-prefix=CDNA3 %{no_fence}
// RUN: %hip --offload-arch=gfx1030 %s | %check_isa %s --check-prefix=GFX10 %{no_fence}
// RUN: %hip --offload-arch=gfx1100 %s | %check_isa %s --check-prefix=GFX11 %{no_fence}
// RUN: %hip --offload-arch=gfx1201 %s | %check_isa %s --check-prefix=GFX12 %{no_fence}

#include "freestanding.h"

template <int Scope> DEVICE void load_add_store(int *p) {
  int v = __scoped_atomic_load_n(p, __ATOMIC_RELAXED, Scope);
  v = __scoped_atomic_fetch_add(p, v, __ATOMIC_RELAXED, Scope);
  __scoped_atomic_store_n(p, v, __ATOMIC_RELAXED, Scope);
}

// CHECK-LABEL: thread_scope{{[(:]}}
// IR: load atomic i32, ptr addrspace(1) %{{[^ ]*}} syncscope("singlethread{{.*}}") monotonic
// IR: atomicrmw add {{.*}}, i32 %{{[^ ]*}} syncscope("singlethread{{.*}}") monotonic
// IR: store atomic i32 {{.*}} %{{[^ ]*}} syncscope("singlethread{{.*}}") monotonic
// GFX9: global_load_dword {{.*(]|off)}}{{$}}
// GFX9: global_atomic_add {{.*(]|off)}} glc{{$}}
// GFX9: global_store_dword {{.*(]|off)}}{{$}}
// CDNA3: global_load_dword {{.*(]|off)}}{{$}}
// CDNA3: global_atomic_add {{.*(]|off)}} sc0{{$}}
// CDNA3: global_store_dword {{.*(]|off)}}{{$}}
// GFX10: global_load_dword {{.*(]|off)}}{{$}}
// GFX10: global_atomic_add {{.*(]|off)}} glc{{$}}
// GFX10: global_store_dword {{.*(]|off)}}{{$}}
// GFX11: global_load_b32 {{.*(]|off)}}{{$}}
// GFX11: global_atomic_add_u32 {{.*(]|off)}} glc{{$}}
// GFX11: global_store_b32 {{.*(]|off)}}{{$}}
// GFX12: global_load_b32 {{.*(]|off)}}{{$}}
// GFX12: global_atomic_add_u32 {{.*(]|off)}} th:TH_ATOMIC_RETURN{{$}}
// GFX12: global_store_b32 {{.*(]|off)}}{{$}}
KERNEL thread_scope(int *p) { load_add_store<__MEMORY_SCOPE_SINGLE>(p + lane()); }

// CHECK-LABEL: wave_scope{{[(:]}}
// IR: load atomic i32, ptr addrspace(1) %{{[^ ]*}} syncscope("wavefront{{.*}}") monotonic
// IR: atomicrmw add {{.*}}, i32 %{{[^ ]*}} syncscope("wavefront{{.*}}") monotonic
// IR: store atomic i32 {{.*}} %{{[^ ]*}} syncscope("wavefront{{.*}}") monotonic
// GFX9: global_load_dword {{.*(]|off)}}{{$}}
// GFX9: global_atomic_add {{.*(]|off)}} glc{{$}}
// GFX9: global_store_dword {{.*(]|off)}}{{$}}
// CDNA3: global_load_dword {{.*(]|off)}}{{$}}
// CDNA3: global_atomic_add {{.*(]|off)}} sc0{{$}}
// CDNA3: global_store_dword {{.*(]|off)}}{{$}}
// GFX10: global_load_dword {{.*(]|off)}}{{$}}
// GFX10: global_atomic_add {{.*(]|off)}} glc{{$}}
// GFX10: global_store_dword {{.*(]|off)}}{{$}}
// GFX11: global_load_b32 {{.*(]|off)}}{{$}}
// GFX11: global_atomic_add_u32 {{.*(]|off)}} glc{{$}}
// GFX11: global_store_b32 {{.*(]|off)}}{{$}}
// GFX12: global_load_b32 {{.*(]|off)}}{{$}}
// GFX12: global_atomic_add_u32 {{.*(]|off)}} th:TH_ATOMIC_RETURN{{$}}
// GFX12: global_store_b32 {{.*(]|off)}}{{$}}
KERNEL wave_scope(int *p) { load_add_store<__MEMORY_SCOPE_WVFRNT>(p + lane()); }

// CHECK-LABEL: workgroup_scope{{[(:]}}
// IR: load atomic i32, ptr addrspace(1) %{{[^ ]*}} syncscope("workgroup{{.*}}") monotonic
// IR: atomicrmw add {{.*}}, i32 %{{[^ ]*}} syncscope("workgroup{{.*}}") monotonic
// IR: store atomic i32 {{.*}} %{{[^ ]*}} syncscope("workgroup{{.*}}") monotonic
// GFX9: global_load_dword {{.*(]|off)}}{{$}}
// GFX9: global_atomic_add {{.*(]|off)}} glc{{$}}
// GFX9: global_store_dword {{.*(]|off)}}{{$}}
// CDNA3: global_load_dword {{.*(]|off)}} sc0{{$}}
// CDNA3: global_atomic_add {{.*(]|off)}} sc0{{$}}
// CDNA3: global_store_dword {{.*(]|off)}} sc0{{$}}
// GFX10: global_load_dword {{.*(]|off)}} glc{{$}}
// GFX10: global_atomic_add {{.*(]|off)}} glc{{$}}
// GFX10: global_store_dword {{.*(]|off)}}{{$}}
// GFX11: global_load_b32 {{.*(]|off)}} glc{{$}}
// GFX11: global_atomic_add_u32 {{.*(]|off)}} glc{{$}}
// GFX11: global_store_b32 {{.*(]|off)}}{{$}}
// GFX12: global_load_b32 {{.*(]|off)}} scope:SCOPE_SE{{$}}
// GFX12: global_atomic_add_u32 {{.*(]|off)}} th:TH_ATOMIC_RETURN scope:SCOPE_SE{{$}}
// GFX12: global_store_b32 {{.*(]|off)}} scope:SCOPE_SE{{$}}
KERNEL workgroup_scope(int *p) { load_add_store<__MEMORY_SCOPE_WRKGRP>(p + lane()); }

// CHECK-LABEL: device_scope{{[(:]}}
// IR: load atomic i32, ptr addrspace(1) %{{[^ ]*}} syncscope("agent{{.*}}") monotonic
// IR: atomicrmw add {{.*}}, i32 %{{[^ ]*}} syncscope("agent{{.*}}") monotonic
// IR: store atomic i32 {{.*}} %{{[^ ]*}} syncscope("agent{{.*}}") monotonic
// GFX9: global_load_dword {{.*(]|off)}} glc{{$}}
// GFX9: global_atomic_add {{.*(]|off)}} glc{{$}}
// GFX9: global_store_dword {{.*(]|off)}}{{$}}
// CDNA3: global_load_dword {{.*(]|off)}} sc1{{$}}
// CDNA3: global_atomic_add {{.*(]|off)}} sc0{{$}}
// CDNA3: global_store_dword {{.*(]|off)}} sc1{{$}}
// GFX10: global_load_dword {{.*(]|off)}} glc dlc{{$}}
// GFX10: global_atomic_add {{.*(]|off)}} glc{{$}}
// GFX10: global_store_dword {{.*(]|off)}}{{$}}
// GFX11: global_load_b32 {{.*(]|off)}} glc{{$}}
// GFX11: global_atomic_add_u32 {{.*(]|off)}} glc{{$}}
// GFX11: global_store_b32 {{.*(]|off)}}{{$}}
// GFX12: global_load_b32 {{.*(]|off)}} scope:SCOPE_DEV{{$}}
// GFX12: global_atomic_add_u32 {{.*(]|off)}} th:TH_ATOMIC_RETURN scope:SCOPE_DEV{{$}}
// GFX12: global_store_b32 {{.*(]|off)}} scope:SCOPE_DEV{{$}}
KERNEL device_scope(int *p) { load_add_store<__MEMORY_SCOPE_DEVICE>(p + lane()); }

// CHECK-LABEL: system_scope{{[(:]}}
// IR: load atomic i32, ptr addrspace(1) %{{[^ ]*}}{{( syncscope..one-as..)?}} monotonic
// IR: atomicrmw add {{.*}}, i32 %{{[^ ]*}}{{( syncscope..one-as..)?}} monotonic
// IR: store atomic i32 {{.*}} %{{[^ ]*}}{{( syncscope..one-as..)?}} monotonic
// GFX9: global_load_dword {{.*(]|off)}} glc{{$}}
// GFX9: global_atomic_add {{.*(]|off)}} glc{{$}}
// GFX9: global_store_dword {{.*(]|off)}}{{$}}
// CDNA3: global_load_dword {{.*(]|off)}} sc0 sc1{{$}}
// CDNA3: global_atomic_add {{.*(]|off)}} sc0 sc1{{$}}
// CDNA3: global_store_dword {{.*(]|off)}} sc0 sc1{{$}}
// GFX10: global_load_dword {{.*(]|off)}} glc dlc{{$}}
// GFX10: global_atomic_add {{.*(]|off)}} glc{{$}}
// GFX10: global_store_dword {{.*(]|off)}}{{$}}
// GFX11: global_load_b32 {{.*(]|off)}} glc{{$}}
// GFX11: global_atomic_add_u32 {{.*(]|off)}} glc{{$}}
// GFX11: global_store_b32 {{.*(]|off)}}{{$}}
// GFX12: global_load_b32 {{.*(]|off)}} scope:SCOPE_SYS{{$}}
// GFX12: global_atomic_add_u32 {{.*(]|off)}} th:TH_ATOMIC_RETURN scope:SCOPE_SYS{{$}}
// GFX12: global_store_b32 {{.*(]|off)}} scope:SCOPE_SYS{{$}}
KERNEL system_scope(int *p) { load_add_store<__MEMORY_SCOPE_SYSTEM>(p + lane()); }
