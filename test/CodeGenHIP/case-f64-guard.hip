// A double add behind a CUDA-only guard is native on AMD, while a guard of `__CUDA_ARCH__ < 600`
// alone gives AMD the CAS fallback, even under -munsafe-fp-atomics. Before Clang 21, gfx90a needs
// that flag for the instruction.

// REQUIRES: hip-headers
// RUN: %real_hip --offload-arch=gfx90a -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %real_hip --offload-arch=gfx942 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %real_hip --offload-arch=gfx90a %if !clang-ge-21 %{ -munsafe-fp-atomics %} %expand %s \
// RUN:   | FileCheck %s --check-prefixes=CHECK,EXPANDED --implicit-check-not=' cmpxchg '
// RUN: %real_hip --offload-arch=gfx942 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %real_hip --offload-arch=gfx90a %if !clang-ge-21 %{ -munsafe-fp-atomics %} %s \
// RUN:   | %check_isa %s --check-prefix=ISA
// RUN: %real_hip --offload-arch=gfx942 %s | %check_isa %s --check-prefix=ISA
// RUN: %real_hip --offload-arch=gfx90a -munsafe-fp-atomics %s | %check_isa %s --check-prefix=ISA

#include "f64_guard.h"

// CHECK-LABEL: loose_guard{{[(:]}}
// IR: cmpxchg ptr {{.*}}, i64 {{.*}} syncscope("agent{{.*}}") monotonic monotonic, align 8
// IR: br i1
// EXPANDED: cmpxchg ptr {{.*}}, i64 {{.*}} syncscope("agent{{.*}}") monotonic monotonic, align 8
// EXPANDED: br i1
// ISA: global_atomic_cmpswap_{{x2|b64}} v
// ISA: s_cbranch_execnz
extern "C" __global__ void loose_guard(double *p, double *v) {
  *v = add_loose_guard(p + threadIdx.x, *v);
}

// CHECK-LABEL: cuda_guard{{[(:]}}
// IR: atomicrmw fadd ptr {{.*}}, double {{.*}} monotonic, align 8
// EXPANDED: {{atomicrmw fadd|call .*atomic.fadd}}
// ISA: global_atomic_add_f64
extern "C" __global__ void cuda_guard(double *p, double *v) {
  *v = add_cuda_guard(p + threadIdx.x, *v);
}
