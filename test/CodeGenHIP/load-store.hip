// An atomic load or store of up to 64 bits is one plain instruction of its own width, never a
// read-modify-write. Acquire and release add the fences that they add to any atomic.

// DEFINE: %{listed} = '--implicit-check-not={{buffer_|global_inv|global_wb.*SYS}}'
// RUN: %hip --offload-arch=gfx90a -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx90a %expand %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx942 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx906 %s | %check_isa %s --check-prefixes=ISA,GFX9,GCN %{listed}
// RUN: %hip --offload-arch=gfx908 %s | %check_isa %s --check-prefixes=ISA,GFX9,GCN %{listed}
// RUN: %hip --offload-arch=gfx90a %s | %check_isa %s --check-prefixes=ISA,GFX9,GCN %{listed}
// RUN: %hip --offload-arch=gfx942 %s | %check_isa %s --check-prefixes=ISA,GFX9,CDNA3 %{listed}
// RUN: %hip --offload-arch=gfx1030 %s | %check_isa %s --check-prefixes=ISA,RDNA %{listed}
// RUN: %hip --offload-arch=gfx1100 %s | %check_isa %s --check-prefixes=ISA,RDNA %{listed}
// RUN: %hip --offload-arch=gfx1201 %s | %check_isa %s --check-prefixes=ISA,GFX12 %{listed}

#include "freestanding.h"

template <class T> DEVICE void copy(T *to, T *from) {
  T v;
  __scoped_atomic_load(from, &v, RELAXED_DEVICE);
  __scoped_atomic_store(to, &v, RELAXED_DEVICE);
}

// CHECK-LABEL: global_i8{{[(:]}}
// IR: load atomic i8, ptr addrspace(1) %{{.*}} syncscope("agent{{.*}}") monotonic
// IR: store atomic i8 {{.*}}, ptr addrspace(1) %{{.*}} syncscope("agent{{.*}}") monotonic
// ISA: global_load_{{ubyte|u8|d16_u8}}
// ISA: global_store_{{byte|b8}}
KERNEL global_i8(char *to, char *from) { copy(to + lane(), from + lane()); }

// CHECK-LABEL: global_i16{{[(:]}}
// IR: load atomic i16, ptr addrspace(1) %{{.*}} syncscope("agent{{.*}}") monotonic
// IR: store atomic i16 {{.*}}, ptr addrspace(1) %{{.*}} syncscope("agent{{.*}}") monotonic
// ISA: global_load_{{ushort|u16|d16_b16}}
// ISA: global_store_{{short|b16}}
KERNEL global_i16(short *to, short *from) { copy(to + lane(), from + lane()); }

// CHECK-LABEL: global_f32{{[(:]}}
// IR: load atomic {{.*}}, ptr addrspace(1) %{{.*}} syncscope("agent{{.*}}") monotonic
// IR: store atomic {{.*}} {{.*}}, ptr addrspace(1) %{{.*}} syncscope("agent{{.*}}") monotonic
// ISA: global_load_{{dword|b32}} v
// ISA: global_store_{{dword|b32}} v
KERNEL global_f32(float *to, float *from) { copy(to + lane(), from + lane()); }

// CHECK-LABEL: global_i64{{[(:]}}
// IR: load atomic i64, ptr addrspace(1) %{{.*}} syncscope("agent{{.*}}") monotonic
// IR: store atomic i64 {{.*}}, ptr addrspace(1) %{{.*}} syncscope("agent{{.*}}") monotonic
// ISA: global_load_{{dwordx2|b64}}
// ISA: global_store_{{dwordx2|b64}}
KERNEL global_i64(long *to, long *from) { copy(to + lane(), from + lane()); }

// CHECK-LABEL: lds_i64{{[(:]}}
// IR: load atomic i64, ptr addrspace(3) %{{.*}} syncscope("agent{{.*}}") monotonic
// IR: store atomic i64 {{.*}}, ptr addrspace(3) %{{.*}} syncscope("agent{{.*}}") monotonic
// ISA: ds_{{read|load}}_b64
// ISA: ds_{{write|store}}_b64
KERNEL lds_i64(int step) { copy(shared_slot<long>() + step, shared_slot<long>()); }

// CHECK-LABEL: generic_i32{{[(:]}}
// IR: load atomic i32, ptr %{{.*}} syncscope("agent{{.*}}") monotonic
// IR: store atomic i32 {{.*}}, ptr %{{.*}} syncscope("agent{{.*}}") monotonic
// ISA: flat_load_{{dword|b32}} v
// ISA: flat_store_{{dword|b32}} v
KERNEL generic_i32(int **p, int step) { copy(generic_slot(p) + step, generic_slot(p)); }

// CHECK-LABEL: acquire_load{{[(:]}}
// IR: load atomic {{.*}} syncscope("agent{{.*}}") acquire
// ISA: global_load
// GFX9: s_waitcnt vmcnt(0)
// RDNA: s_waitcnt vmcnt(0)
// GFX12: s_wait_loadcnt{{(_dscnt)?}} 0x0
// GCN: buffer_wbinvl1_vol
// CDNA3: buffer_inv sc1{{$}}
// RDNA: buffer_gl1_inv
// RDNA: buffer_gl0_inv
// GFX12: global_inv scope:SCOPE_DEV
KERNEL acquire_load(int *data, int *flag) {
  data[lane()] = __scoped_atomic_load_n(flag + lane(), __ATOMIC_ACQUIRE, __MEMORY_SCOPE_DEVICE);
}

// CHECK-LABEL: release_store{{[(:]}}
// IR: store atomic {{.*}} syncscope("agent{{.*}}") release
// ISA: global_store
// CDNA3: buffer_wbl2 sc1{{$}}
// GFX9: s_waitcnt vmcnt(0)
// RDNA: s_waitcnt_vscnt null, 0x0
// GFX12: s_wait_storecnt{{(_dscnt)?}} 0x0
// ISA: global_store
KERNEL release_store(int *data, int *flag) {
  data[lane()] = 1;
  __scoped_atomic_store_n(flag + lane(), 1, __ATOMIC_RELEASE, __MEMORY_SCOPE_DEVICE);
}

// A seq_cst load also waits for what came before it.
// CHECK-LABEL: seq_cst_load{{[(:]}}
// IR: load atomic {{.*}} syncscope("agent") seq_cst
// ISA: global_store
// GFX9: s_waitcnt vmcnt(0)
// RDNA: s_waitcnt_vscnt null, 0x0
// GFX12: s_wait_storecnt{{(_dscnt)?}} 0x0
// ISA: global_load
// GFX9: s_waitcnt vmcnt(0)
// RDNA: s_waitcnt vmcnt(0)
// GFX12: s_wait_loadcnt{{(_dscnt)?}} 0x0
// GCN: buffer_wbinvl1_vol
// CDNA3: buffer_inv sc1{{$}}
// RDNA: buffer_gl1_inv
// RDNA: buffer_gl0_inv
// GFX12: global_inv scope:SCOPE_DEV
KERNEL seq_cst_load(int *data, int *flag) {
  data[lane()] = 1;
  *data = __scoped_atomic_load_n(flag + lane(), __ATOMIC_SEQ_CST, __MEMORY_SCOPE_DEVICE);
}
