// -fatomic-fine-grained-memory and -fatomic-remote-memory take back the instructions that such
// memory does not support. gfx90a's float atomics do nothing on fine-grained memory, and PCIe
// carries only integer add, exchange and CAS.

// REQUIRES: clang-ge-21
// DEFINE: %{fine} = -fatomic-fine-grained-memory
// DEFINE: %{remote} = -fatomic-fine-grained-memory -fatomic-remote-memory
// RUN: %hip --offload-arch=gfx90a -emit-llvm %s | %check_ir %s --check-prefixes=IR,DEFAULT-IR
// RUN: %hip --offload-arch=gfx90a %{fine} -emit-llvm %s | %check_ir %s --check-prefixes=IR,FINE-IR
// RUN: %hip --offload-arch=gfx90a %{remote} -emit-llvm %s \
// RUN:   | %check_ir %s --check-prefixes=IR,REMOTE-IR
// RUN: %hip --offload-arch=gfx90a %{remote} %expand %s | %check_ir %s --check-prefix=EXPANDED
// RUN: %hip --offload-arch=gfx942 %{remote} %expand %s | %check_ir %s --check-prefix=EXPANDED
// RUN: %hip --offload-arch=gfx90a %s | %check_isa %s --check-prefixes=ISA,F64-NATIVE,OR-NATIVE
// RUN: %hip --offload-arch=gfx942 %s | %check_isa %s --check-prefixes=ISA,F64-NATIVE,OR-NATIVE
// RUN: %hip --offload-arch=gfx90a %{fine} %s \
// RUN:   | %check_isa %s --check-prefixes=ISA,F64-LOOP,OR-NATIVE
// RUN: %hip --offload-arch=gfx942 %{fine} %s \
// RUN:   | %check_isa %s --check-prefixes=ISA,F64-NATIVE,OR-NATIVE
// RUN: %hip --offload-arch=gfx90a %{remote} %s \
// RUN:   | %check_isa %s --check-prefixes=ISA,F64-LOOP,OR-LOOP
// RUN: %hip --offload-arch=gfx942 %{remote} %s \
// RUN:   | %check_isa %s --check-prefixes=ISA,F64-LOOP,OR-LOOP

#include "freestanding.h"

// CHECK-LABEL: add_f64{{[(:]}}
// IR: atomicrmw fadd {{.*}} monotonic, align 8
// DEFAULT-IR-SAME: , !amdgpu.no.fine.grained.memory !{{[0-9]+}}, !amdgpu.no.remote.memory
// FINE-IR-NOT: no.fine.grained.memory
// FINE-IR-SAME: , !amdgpu.no.remote.memory
// REMOTE-IR-NOT: !amdgpu.no.
// EXPANDED: cmpxchg ptr addrspace(1) %{{.*}}, i64 %
// EXPANDED: br i1 {{.*}}, label %atomicrmw.start
// F64-NATIVE: global_atomic_add_f64
// F64-LOOP: global_atomic_cmpswap_{{x2|b64}} v
// F64-LOOP: s_cbranch_execnz
KERNEL add_f64(double *p, double *v) { *v = __atomic_fetch_add(p + lane(), *v, __ATOMIC_RELAXED); }

// CHECK-LABEL: or_i32{{[(:]}}
// IR: atomicrmw or
// EXPANDED: cmpxchg ptr addrspace(1) %{{.*}}, i32 %
// EXPANDED: br i1 {{.*}}, label %atomicrmw.start
// OR-NATIVE: global_atomic_or v
// OR-LOOP: global_atomic_cmpswap{{(_b32)?}} v
// OR-LOOP: s_cbranch_execnz
KERNEL or_i32(int *p, int *v) { *v = __atomic_fetch_or(p + lane(), *v, __ATOMIC_RELAXED); }

// CHECK-LABEL: add_i32{{[(:]}}
// IR: atomicrmw add
// EXPANDED: atomicrmw add
// ISA: global_atomic_add v
KERNEL add_i32(int *p, int *v) { *v = __atomic_fetch_add(p + lane(), *v, __ATOMIC_RELAXED); }
