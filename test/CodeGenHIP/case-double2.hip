// A double2 added by component is two native instructions.

// REQUIRES: hip-headers
// RUN: %real_hip --offload-arch=gfx90a -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %real_hip --offload-arch=gfx942 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %real_hip --offload-arch=gfx90a %expand %s | %check_ir %s --check-prefix=IR
// RUN: %real_hip --offload-arch=gfx942 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %real_hip --offload-arch=gfx90a %s | %check_isa %s --check-prefix=ISA
// RUN: %real_hip --offload-arch=gfx942 %s | %check_isa %s --check-prefix=ISA

#include "vector_atomics.h"

// CHECK-LABEL: pair_of_doubles{{[(:]}}
// IR-COUNT-2: atomicrmw fadd ptr {{.*}}, double {{.*}} monotonic, align 8
// ISA-COUNT-2: global_atomic_add_f64
extern "C" __global__ void pair_of_doubles(double2 *p, double2 *v) {
  *v = add_double2(p + threadIdx.x, *v);
}
