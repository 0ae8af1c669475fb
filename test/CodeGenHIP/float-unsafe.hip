// Under -munsafe-fp-atomics every float instruction that the target has is used, and the rest stay
// loops. gfx908 can add only where the result is dropped.

// RUN: %hip --offload-arch=gfx90a -munsafe-fp-atomics -emit-llvm %s \
// RUN:   | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx90a -munsafe-fp-atomics %expand %s \
// RUN:   | %check_ir %s --check-prefix=EXPANDED
// RUN: %hip --offload-arch=gfx942 -munsafe-fp-atomics %expand %s \
// RUN:   | %check_ir %s --check-prefix=EXPANDED
// RUN: %hip --offload-arch=gfx906 -munsafe-fp-atomics %s \
// RUN:   | %check_isa %s --check-prefixes=GFX906,NO-ADD
// RUN: %hip --offload-arch=gfx908 -munsafe-fp-atomics %s \
// RUN:   | %check_isa %s --check-prefixes=GFX908,NO-ADD
// RUN: %hip --offload-arch=gfx90a -munsafe-fp-atomics %s | %check_isa %s --check-prefix=CDNA
// RUN: %hip --offload-arch=gfx942 -munsafe-fp-atomics %s | %check_isa %s --check-prefix=CDNA
// RUN: %hip --offload-arch=gfx1030 -munsafe-fp-atomics %s \
// RUN:   | %check_isa %s --check-prefixes=GFX10,NO-ADD
// RUN: %hip --offload-arch=gfx1100 -munsafe-fp-atomics %s | %check_isa %s --check-prefix=GFX11
// RUN: %hip --offload-arch=gfx1201 -munsafe-fp-atomics %s | %check_isa %s --check-prefix=GFX11

#include "freestanding.h"

// CHECK-LABEL: add_f32{{[(:]}}
// IR: atomicrmw fadd ptr addrspace(1) {{.*}} monotonic, align 4
// EXPANDED: atomicrmw fadd
// NO-ADD: global_atomic_cmpswap{{(_b32)?}} v
// NO-ADD: s_cbranch_execnz
// CDNA: global_atomic_add_f32
// GFX11: global_atomic_add_f32
KERNEL add_f32(float *p, float *v) {
  *v = __scoped_atomic_fetch_add(p + lane(), *v, RELAXED_DEVICE);
}

// CHECK-LABEL: add_f32_dropped{{[(:]}}
// IR: atomicrmw fadd ptr addrspace(1)
// EXPANDED: atomicrmw fadd
// GFX906: global_atomic_cmpswap{{(_b32)?}} v
// GFX906: s_cbranch_execnz
// GFX908: global_atomic_add_f32
// CDNA: global_atomic_add_f32
// GFX10: global_atomic_cmpswap{{(_b32)?}} v
// GFX10: s_cbranch_execnz
// GFX11: global_atomic_add_f32
KERNEL add_f32_dropped(float *p, float v) {
  __scoped_atomic_fetch_add(p + lane(), v, RELAXED_DEVICE);
}

// CHECK-LABEL: add_f64{{[(:]}}
// IR: atomicrmw fadd ptr addrspace(1) {{.*}} monotonic, align 8
// EXPANDED: atomicrmw fadd
// NO-ADD: global_atomic_cmpswap_{{x2|b64}} v
// NO-ADD: s_cbranch_execnz
// CDNA: global_atomic_add_f64
// GFX11: global_atomic_cmpswap_{{x2|b64}} v
// GFX11: s_cbranch_execnz
KERNEL add_f64(double *p, double *v) {
  *v = __scoped_atomic_fetch_add(p + lane(), *v, RELAXED_DEVICE);
}

// CHECK-LABEL: max_f32{{[(:]}}
// IR: atomicrmw fmax ptr addrspace(1) {{.*}} monotonic, align 4
// EXPANDED: cmpxchg ptr addrspace(1) %{{.*}}, i32 %
// EXPANDED: br i1 {{.*}}, label %atomicrmw.start
// GFX906: global_atomic_cmpswap{{(_b32)?}} v
// GFX906: s_cbranch_execnz
// GFX908: global_atomic_cmpswap{{(_b32)?}} v
// GFX908: s_cbranch_execnz
// CDNA: global_atomic_cmpswap{{(_b32)?}} v
// CDNA: s_cbranch_execnz
// GFX10: global_atomic_fmax v
// GFX11: global_atomic_{{max|max_num}}_f32
KERNEL max_f32(float *p, float *v) {
  *v = __scoped_atomic_fetch_max(p + lane(), *v, RELAXED_DEVICE);
}

// CHECK-LABEL: min_f64{{[(:]}}
// IR: atomicrmw fmin ptr addrspace(1) {{.*}} monotonic, align 8
// EXPANDED: atomicrmw fmin
// GFX906: global_atomic_cmpswap_{{x2|b64}} v
// GFX906: s_cbranch_execnz
// GFX908: global_atomic_cmpswap_{{x2|b64}} v
// GFX908: s_cbranch_execnz
// CDNA: global_atomic_min_f64
// GFX10: global_atomic_fmin_x2
// GFX11: global_atomic_cmpswap_{{x2|b64}} v
// GFX11: s_cbranch_execnz
KERNEL min_f64(double *p, double *v) {
  *v = __scoped_atomic_fetch_min(p + lane(), *v, RELAXED_DEVICE);
}
