// Each __builtin_amdgcn float atomic gives the instruction that it names, with no flag. Clang 19
// makes an intrinsic call of these, and later releases an atomicrmw.

// RUN: %hip --offload-arch=gfx90a -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx90a %expand %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx942 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx90a %s | %check_isa %s --check-prefix=ISA
// RUN: %hip --offload-arch=gfx942 %s | %check_isa %s --check-prefix=ISA

#include "freestanding.h"

#define IN(Space, T) (__attribute__((address_space(Space))) T *)

// CHECK-LABEL: global_builtins{{[(:]}}
// IR: {{atomicrmw fadd|call .*@llvm.amdgcn.*fadd}}{{.*}}ptr addrspace(1) {{.*}}, float
// IR: {{atomicrmw fadd|call .*@llvm.amdgcn.*fadd}}{{.*}}ptr addrspace(1) {{.*}}, double
// IR: {{atomicrmw fmin|call .*@llvm.amdgcn.*fmin}}
// IR: {{atomicrmw fmax|call .*@llvm.amdgcn.*fmax}}
// ISA: global_atomic_add_f32
// ISA: global_atomic_add_f64
// ISA: global_atomic_min_f64
// ISA: global_atomic_max_f64
KERNEL global_builtins(float *narrow, double *wide, double *out) {
  auto *p = IN(1, double)(wide + lane());
  double v = __builtin_amdgcn_global_atomic_fadd_f32(IN(1, float)(narrow + lane()), float(*out));
  v = __builtin_amdgcn_global_atomic_fadd_f64(p, v);
  v = __builtin_amdgcn_global_atomic_fmin_f64(p, v);
  *out = __builtin_amdgcn_global_atomic_fmax_f64(p, v);
}

// CHECK-LABEL: lds_builtins{{[(:]}}
// IR: {{atomicrmw fadd|call .*@llvm.amdgcn.*fadd}}{{.*}}ptr addrspace(3) {{.*}}, float
// IR: {{atomicrmw fadd|call .*@llvm.amdgcn.*fadd}}{{.*}}ptr addrspace(3) {{.*}}, double
// ISA: ds_add_rtn_f32
// ISA: ds_add_rtn_f64
KERNEL lds_builtins(double *v) {
  float old = __builtin_amdgcn_ds_atomic_fadd_f32(IN(3, float) shared_slot<float>(), float(*v));
  *v = __builtin_amdgcn_ds_atomic_fadd_f64(IN(3, double) shared_slot<double>(), double(old));
}
