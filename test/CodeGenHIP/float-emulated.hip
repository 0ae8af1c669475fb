// Float subtraction and scalar half and bfloat16 adds are loops on every target, whatever the
// flags. The ISAs have only packed 16-bit adds, which would also write the neighbour. An exchange
// moves bits, so it is native for any float type.

// RUN: %hip --offload-arch=gfx90a -munsafe-fp-atomics -emit-llvm %s \
// RUN:   | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx90a -munsafe-fp-atomics %expand %s \
// RUN:   | %check_ir %s --check-prefix=EXPANDED
// RUN: %hip --offload-arch=gfx942 -munsafe-fp-atomics %expand %s \
// RUN:   | %check_ir %s --check-prefix=EXPANDED
// RUN: %hip --offload-arch=gfx906 -munsafe-fp-atomics %s | %check_isa %s --check-prefix=ISA
// RUN: %hip --offload-arch=gfx908 -munsafe-fp-atomics %s | %check_isa %s --check-prefix=ISA
// RUN: %hip --offload-arch=gfx90a -munsafe-fp-atomics %s | %check_isa %s --check-prefix=ISA
// RUN: %hip --offload-arch=gfx942 -munsafe-fp-atomics %s | %check_isa %s --check-prefix=ISA
// RUN: %hip --offload-arch=gfx1030 -munsafe-fp-atomics %s | %check_isa %s --check-prefix=ISA
// RUN: %hip --offload-arch=gfx1100 -munsafe-fp-atomics %s | %check_isa %s --check-prefix=ISA
// RUN: %hip --offload-arch=gfx1201 -munsafe-fp-atomics %s | %check_isa %s --check-prefix=ISA

#include "freestanding.h"

// CHECK-LABEL: sub_f32{{[(:]}}
// IR: atomicrmw fsub ptr addrspace(1) {{.*}}, float
// EXPANDED: fsub float
// EXPANDED: cmpxchg ptr addrspace(1) %{{.*}}, i32 %
// EXPANDED: br i1 {{.*}}, label %atomicrmw.start
// ISA: global_atomic_cmpswap{{(_b32)?}} v
// ISA: s_cbranch_execnz
KERNEL sub_f32(float *p, float *v) {
  *v = __scoped_atomic_fetch_sub(p + lane(), *v, RELAXED_DEVICE);
}

// CHECK-LABEL: add_f16{{[(:]}}
// IR: atomicrmw fadd ptr addrspace(1) {{.*}}, half {{.*}} monotonic, align 2
// EXPANDED: shl i32 65535, %
// EXPANDED: fadd half
// EXPANDED: cmpxchg ptr addrspace(1) %{{.*}}, i32 %
// EXPANDED: br i1 {{.*}}, label %atomicrmw.start
// ISA: global_atomic_cmpswap{{(_b32)?}} v
// ISA: s_cbranch_execnz
KERNEL add_f16(_Float16 *p, _Float16 *v) {
  *v = __scoped_atomic_fetch_add(p + lane(), *v, RELAXED_DEVICE);
}

// CHECK-LABEL: add_lds_bf16{{[(:]}}
// IR: atomicrmw fadd ptr addrspace(3) {{.*}}, bfloat {{.*}} monotonic, align 2
// EXPANDED: shl i32 65535, %
// EXPANDED: fadd bfloat
// EXPANDED: cmpxchg ptr addrspace(3) %{{.*}}, i32 %
// EXPANDED: br i1 {{.*}}, label %atomicrmw.start
// ISA: ds_cmp{{st|store}}_rtn_b32
// ISA: s_cbranch_execnz
KERNEL add_lds_bf16(__bf16 *v) {
  *v = __scoped_atomic_fetch_add(shared_slot<__bf16>(), *v, RELAXED_DEVICE);
}

// CHECK-LABEL: exchange_f64{{[(:]}}
// IR: atomicrmw xchg ptr addrspace(1) {{.*}} monotonic, align 8
// EXPANDED: atomicrmw xchg
// ISA: global_atomic_swap_{{x2|b64}}
KERNEL exchange_f64(double *p, double *v) {
  double next = *v, old;
  __scoped_atomic_exchange(p + lane(), &next, &old, RELAXED_DEVICE);
  *v = old;
}
