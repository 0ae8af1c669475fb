// With no flag, a float add in global memory is native on gfx942 and a loop on gfx90a. gfx90a's
// instruction flushes denormals, which HIP keeps; gfx906 and gfx1030 have none; and gfx908's
// flushes too and returns nothing.

// RUN: %hip --offload-arch=gfx90a -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx90a %expand %s | %check_ir %s --check-prefix=EXPANDED
// RUN: %hip --offload-arch=gfx942 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx906 %s | %check_isa %s --check-prefix=LOOP
// RUN: %hip --offload-arch=gfx908 %s | %check_isa %s --check-prefix=LOOP
// RUN: %hip --offload-arch=gfx90a %s | %check_isa %s --check-prefix=LOOP
// RUN: %hip --offload-arch=gfx1030 %s | %check_isa %s --check-prefix=LOOP
// RUN: %hip --offload-arch=gfx942 %s | %check_isa %s --check-prefix=NATIVE

#include "freestanding.h"

// CHECK-LABEL: global_used{{[(:]}}
// IR: atomicrmw fadd ptr addrspace(1) {{.*}} syncscope("agent{{.*}}") monotonic, align 4
// IR-NOT: ignore.denormal.mode
// EXPANDED: cmpxchg ptr addrspace(1) %{{.*}}, i32 %
// EXPANDED: br i1 {{.*}}, label %atomicrmw.start
// LOOP: global_atomic_cmpswap{{(_b32)?}} v
// LOOP: s_cbranch_execnz
// NATIVE: global_atomic_add_f32 {{.*}} sc0{{$}}
KERNEL global_used(float *p, float *v) {
  *v = __scoped_atomic_fetch_add(p + lane(), *v, RELAXED_DEVICE);
}

// CHECK-LABEL: global_dropped{{[(:]}}
// IR: atomicrmw fadd ptr addrspace(1)
// EXPANDED: cmpxchg ptr addrspace(1) %{{.*}}, i32 %
// EXPANDED: br i1 {{.*}}, label %atomicrmw.start
// LOOP: global_atomic_cmpswap{{(_b32)?}} v
// LOOP: s_cbranch_execnz
// NATIVE: global_atomic_add_f32 {{.*(]|off)$}}
KERNEL global_dropped(float *p, float v) {
  __scoped_atomic_fetch_add(p + lane(), v, RELAXED_DEVICE);
}

// CHECK-LABEL: generic_used{{[(:]}}
// IR: atomicrmw fadd ptr %
// EXPANDED: cmpxchg ptr %{{.*}}, i32 %
// EXPANDED: br i1 {{.*}}, label %atomicrmw.start
// LOOP: flat_atomic_cmpswap{{(_b32)?}} v
// LOOP: s_cbranch_execnz
// NATIVE: flat_atomic_add_f32
KERNEL generic_used(float **p, float *v) {
  *v = __scoped_atomic_fetch_add(generic_slot(p), *v, RELAXED_DEVICE);
}
