// A 32- or 64-bit compare-and-swap, strong or weak, is one instruction with no loop around it.

// RUN: %hip --offload-arch=gfx90a -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx90a %expand %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx942 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx906 %s \
// RUN:   | %check_isa %s --check-prefix=ISA --implicit-check-not=s_cbranch_execnz
// RUN: %hip --offload-arch=gfx908 %s \
// RUN:   | %check_isa %s --check-prefix=ISA --implicit-check-not=s_cbranch_execnz
// RUN: %hip --offload-arch=gfx90a %s \
// RUN:   | %check_isa %s --check-prefix=ISA --implicit-check-not=s_cbranch_execnz
// RUN: %hip --offload-arch=gfx942 %s \
// RUN:   | %check_isa %s --check-prefix=ISA --implicit-check-not=s_cbranch_execnz
// RUN: %hip --offload-arch=gfx1030 %s \
// RUN:   | %check_isa %s --check-prefix=ISA --implicit-check-not=s_cbranch_execnz
// RUN: %hip --offload-arch=gfx1100 %s \
// RUN:   | %check_isa %s --check-prefix=ISA --implicit-check-not=s_cbranch_execnz
// RUN: %hip --offload-arch=gfx1201 %s \
// RUN:   | %check_isa %s --check-prefix=ISA --implicit-check-not=s_cbranch_execnz

#include "freestanding.h"

template <bool Weak, class T> DEVICE T swap_if(T *p, T expected) {
  __scoped_atomic_compare_exchange_n(p, &expected, 7, Weak, __ATOMIC_RELAXED, RELAXED_DEVICE);
  return expected;
}

// CHECK-LABEL: global_strong{{[(:]}}
// IR: cmpxchg ptr addrspace(1) {{.*}}, i32 7 syncscope("agent{{.*}}") monotonic monotonic, align 4
// IR: cmpxchg ptr addrspace(1) {{.*}}, i64 7 syncscope("agent{{.*}}") monotonic monotonic, align 8
// ISA: global_atomic_{{cmpswap|cmpswap_b32}} v
// ISA: global_atomic_cmpswap_{{x2|b64}} v
KERNEL global_strong(int *p, long *wide, long *v) {
  *v = swap_if<false, long>(wide + lane(), swap_if<false, int>(p + lane(), *v));
}

// CHECK-LABEL: global_weak{{[(:]}}
// IR: cmpxchg weak ptr addrspace(1) {{.*}} monotonic monotonic, align 4
// ISA: global_atomic_{{cmpswap|cmpswap_b32}} v
KERNEL global_weak(int *p, int *v) { *v = swap_if<true>(p + lane(), *v); }

// CHECK-LABEL: lds_strong{{[(:]}}
// IR: cmpxchg ptr addrspace(3) {{.*}}, align 4
// IR: cmpxchg ptr addrspace(3) {{.*}}, align 8
// ISA: ds_cmp{{st|store}}_rtn_b32
// ISA: ds_cmp{{st|store}}_rtn_b64
KERNEL lds_strong(long *v) {
  *v = swap_if<false, long>(shared_slot<long>(), swap_if<false, int>(shared_slot<int>(), *v));
}

// CHECK-LABEL: generic_strong{{[(:]}}
// IR: cmpxchg ptr %{{.*}}, align 4
// ISA: flat_atomic_{{cmpswap|cmpswap_b32}} v
KERNEL generic_strong(int **p, int *v) { *v = swap_if<false>(generic_slot(p), *v); }
