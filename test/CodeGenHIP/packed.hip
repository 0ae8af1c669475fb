// Two halves or two bfloat16s are added by one packed instruction, in global memory, in LDS and
// through a generic pointer. gfx90a has only the global half form.

// RUN: %hip --offload-arch=gfx942 -emit-llvm %s | %check_ir %s --check-prefixes=IR,NEW-IR
// RUN: %hip --offload-arch=gfx90a %expand %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx942 %expand %s | %check_ir %s --check-prefixes=IR,NEW-IR
// RUN: %hip --offload-arch=gfx90a %s | %check_isa %s --check-prefix=ISA
// RUN: %hip --offload-arch=gfx942 %s | %check_isa %s --check-prefixes=ISA,NEW
// RUN: %hip --offload-arch=gfx1201 %s | %check_isa %s --check-prefixes=ISA,NEW

#include "freestanding.h"

#define IN(Space, T) (__attribute__((address_space(Space))) T *)
using Half2 = _Float16 __attribute__((ext_vector_type(2)));
using Bits2 = short __attribute__((ext_vector_type(2))); // The builtins take bfloat16s as bits.

// CHECK-LABEL: global_half2{{[(:]}}
// IR: {{atomicrmw fadd|call .*@llvm.amdgcn.*fadd}}{{.*}}<2 x half>
// ISA: global_atomic_pk_add_f16
KERNEL global_half2(Half2 *p, Half2 *v) {
  *v = __builtin_amdgcn_global_atomic_fadd_v2f16(IN(1, Half2)(p + lane()), *v);
}

#ifndef __gfx90a__
// NEW-IR-LABEL: @other_half2(
// NEW-IR-COUNT-2: {{atomicrmw fadd|call .*@llvm.amdgcn.*fadd}}{{.*}}<2 x half>
// NEW-LABEL: other_half2:
// NEW: ds_pk_add_rtn_f16
// NEW: flat_atomic_pk_add_f16
KERNEL other_half2(Half2 **p, Half2 *v) {
  Half2 old = __builtin_amdgcn_ds_atomic_fadd_v2f16(IN(3, Half2) shared_slot<Half2>(), *v);
  *v = __builtin_amdgcn_flat_atomic_fadd_v2f16(generic_slot(p), old);
}

// NEW-IR-LABEL: @every_bfloat2(
// NEW-IR-COUNT-3: {{atomicrmw fadd|call .*@llvm.amdgcn.*fadd}}{{.*}}<2 x {{bfloat|i16}}>
// NEW-LABEL: every_bfloat2:
// NEW: global_atomic_pk_add_bf16
// NEW: ds_pk_add_rtn_bf16
// NEW: flat_atomic_pk_add_bf16
KERNEL every_bfloat2(Bits2 *global, Bits2 **p, Bits2 *v) {
  Bits2 old = __builtin_amdgcn_global_atomic_fadd_v2bf16(IN(1, Bits2)(global + lane()), *v);
  old = __builtin_amdgcn_ds_atomic_fadd_v2bf16(IN(3, Bits2) shared_slot<Bits2>(), old);
  *v = __builtin_amdgcn_flat_atomic_fadd_v2bf16(generic_slot(p), old);
}
#endif
