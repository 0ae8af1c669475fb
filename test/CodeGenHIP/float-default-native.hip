// With no flag, a float atomic in global memory is native wherever the target has an instruction
// that keeps denormals. HIP's default is that memory is neither fine-grained nor remote.

// RUN: %hip --offload-arch=gfx90a -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx90a %expand %s | %check_ir %s --check-prefix=CDNA-IR
// RUN: %hip --offload-arch=gfx942 %expand %s | %check_ir %s --check-prefix=CDNA-IR
// RUN: %hip --offload-arch=gfx90a %s | %check_isa %s --check-prefix=CDNA
// RUN: %hip --offload-arch=gfx942 %s | %check_isa %s --check-prefix=CDNA
// RUN: %hip --offload-arch=gfx1030 %s | %check_isa %s --check-prefix=GFX10
// RUN: %hip --offload-arch=gfx1100 %s | %check_isa %s --check-prefix=GFX11
// RUN: %hip --offload-arch=gfx1201 %s | %check_isa %s --check-prefix=GFX11

#include "freestanding.h"

// CHECK-LABEL: add_f64{{[(:]}}
// IR: atomicrmw fadd ptr addrspace(1) {{.*}}, double
// IR-SAME: !amdgpu.no.fine.grained.memory
// CDNA-IR: atomicrmw fadd
// CDNA: global_atomic_add_f64
// GFX10: global_atomic_cmpswap_{{x2|b64}} v
// GFX10: s_cbranch_execnz
// GFX11: global_atomic_cmpswap_{{x2|b64}} v
// GFX11: s_cbranch_execnz
KERNEL add_f64(double *p, double *v) {
  *v = __scoped_atomic_fetch_add(p + lane(), *v, RELAXED_DEVICE);
}

// CHECK-LABEL: max_f64{{[(:]}}
// IR: atomicrmw fmax ptr addrspace(1) {{.*}}, double
// CDNA-IR: atomicrmw fmax
// CDNA: global_atomic_max_f64
// GFX10: global_atomic_fmax_x2
// GFX11: global_atomic_cmpswap_{{x2|b64}} v
// GFX11: s_cbranch_execnz
KERNEL max_f64(double *p, double *v) {
  *v = __scoped_atomic_fetch_max(p + lane(), *v, RELAXED_DEVICE);
}

// CHECK-LABEL: min_f32{{[(:]}}
// IR: atomicrmw fmin ptr addrspace(1) {{.*}}, float
// CDNA-IR: cmpxchg ptr addrspace(1) %{{.*}}, i32 %
// CDNA-IR: br i1 {{.*}}, label %atomicrmw.start
// CDNA: global_atomic_cmpswap{{(_b32)?}} v
// CDNA: s_cbranch_execnz
// GFX10: global_atomic_fmin v
// GFX11: global_atomic_{{min|min_num}}_f32
KERNEL min_f32(float *p, float *v) {
  *v = __scoped_atomic_fetch_min(p + lane(), *v, RELAXED_DEVICE);
}

#if defined(__GFX11__) || defined(__GFX12__)
// GFX11-LABEL: add_f32:
// GFX11: global_atomic_add_f32
KERNEL add_f32(float *p, float *v) {
  *v = __scoped_atomic_fetch_add(p + lane(), *v, RELAXED_DEVICE);
}
#endif
