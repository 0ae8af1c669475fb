// Float add, min and max in LDS are native with no flag, since LDS is never fine-grained or remote.
// Only CDNA 2 and later have the double add.

// RUN: %hip --offload-arch=gfx90a -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx90a %expand %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx942 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx90a %s | %check_isa %s --check-prefixes=ISA,CDNA
// RUN: %hip --offload-arch=gfx942 %s | %check_isa %s --check-prefixes=ISA,CDNA
// RUN: %hip --offload-arch=gfx906 %s | %check_isa %s --check-prefixes=ISA,OTHER
// RUN: %hip --offload-arch=gfx908 %s | %check_isa %s --check-prefixes=ISA,OTHER
// RUN: %hip --offload-arch=gfx1030 %s | %check_isa %s --check-prefixes=ISA,OTHER
// RUN: %hip --offload-arch=gfx1100 %s | %check_isa %s --check-prefixes=ISA,OTHER
// RUN: %hip --offload-arch=gfx1201 %s | %check_isa %s --check-prefixes=ISA,OTHER

#include "freestanding.h"

template <class T> DEVICE T min_max_add(T *p, T v) {
  v = __scoped_atomic_fetch_min(p, v, RELAXED_DEVICE);
  v = __scoped_atomic_fetch_max(p, v, RELAXED_DEVICE);
  return __scoped_atomic_fetch_add(p, v, RELAXED_DEVICE);
}

// CHECK-LABEL: lds_f32{{[(:]}}
// IR: atomicrmw fmin ptr addrspace(3) {{.*}} monotonic, align 4
// IR: atomicrmw fmax ptr addrspace(3) {{.*}} monotonic, align 4
// IR: atomicrmw fadd ptr addrspace(3) {{.*}} monotonic, align 4
// ISA: ds_{{min|min_num}}_rtn_f32
// ISA: ds_{{max|max_num}}_rtn_f32
// ISA: ds_add_rtn_f32
KERNEL lds_f32(float *v) { *v = min_max_add(shared_slot<float>(), *v); }

// CHECK-LABEL: lds_f64{{[(:]}}
// IR: atomicrmw fmin ptr addrspace(3) {{.*}} monotonic, align 8
// IR: atomicrmw fmax ptr addrspace(3) {{.*}} monotonic, align 8
// IR: atomicrmw fadd ptr addrspace(3) {{.*}} monotonic, align 8
// ISA: ds_{{min|min_num}}_rtn_f64
// ISA: ds_{{max|max_num}}_rtn_f64
// CDNA: ds_add_rtn_f64
// OTHER: ds_cmp{{st|store}}_rtn_b64
// OTHER: s_cbranch_execnz
KERNEL lds_f64(double *v) { *v = min_max_add(shared_slot<double>(), *v); }
