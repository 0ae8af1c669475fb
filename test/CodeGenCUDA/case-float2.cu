// A float2 added by component is two native instructions, one for each atomicAdd(float*).

// REQUIRES: cuda-headers
// RUN: %real_cuda --offload-arch=sm_80 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %real_cuda --offload-arch=sm_90 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %real_cuda --offload-arch=sm_80 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %real_cuda --offload-arch=sm_90 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %real_cuda --offload-arch=sm_80 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_80 < %t.ptx | %check_sass %s --check-prefix=SASS
// RUN: %real_cuda --offload-arch=sm_90 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_90 < %t.ptx | %check_sass %s --check-prefix=SASS

#include "vector_atomics.h"

// CHECK-LABEL: pair_of_floats{{[(:]}}
// IR-COUNT-2: atomicrmw fadd ptr {{.*}}, float
// PTX-COUNT-2: atom{{.*}}.global.add.f32
// SASS-COUNT-2: ATOMG.E.ADD.F32.FTZ.RN.STRONG
extern "C" __global__ void pair_of_floats(float2 *p, float2 *v) {
  *v = add_float2(p + threadIdx.x, *v);
}
