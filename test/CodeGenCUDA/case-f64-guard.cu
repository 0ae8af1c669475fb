// Behind either guard, a double add keeps its CAS fallback on sm_50 and is native from sm_60 on.
// CUDA 13's ptxas knows neither target, so those two stop at PTX.

// REQUIRES: cuda-headers
// RUN: %real_cuda --offload-arch=sm_50 -emit-llvm %s | %check_ir %s --check-prefix=OLD-IR
// RUN: %real_cuda --offload-arch=sm_80 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %real_cuda --offload-arch=sm_90 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %real_cuda --offload-arch=sm_50 %expand %s | %check_ir %s --check-prefix=OLD-IR
// RUN: %real_cuda --offload-arch=sm_60 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %real_cuda --offload-arch=sm_80 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %real_cuda --offload-arch=sm_90 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %real_cuda --offload-arch=sm_50 %s | %check_ptx %s --check-prefix=OLD-PTX
// RUN: %real_cuda --offload-arch=sm_60 %s | %check_ptx %s --check-prefix=PTX
// RUN: %real_cuda --offload-arch=sm_80 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_80 < %t.ptx | %check_sass %s --check-prefix=SASS
// RUN: %real_cuda --offload-arch=sm_90 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_90 < %t.ptx | %check_sass %s --check-prefix=SASS

#include "f64_guard.h"

// CHECK-LABEL: loose_guard{{[(:]}}
// OLD-IR: cmpxchg ptr {{.*}}, i64 {{.*}}, align 8
// OLD-IR: br i1
// OLD-PTX: atom{{.*}}.global.cas.b64
// OLD-PTX: bra
// IR: atomicrmw fadd ptr {{.*}}, double
// PTX: atom{{.*}}.global.add.f64
// SASS: ATOMG.E.ADD.F64.RN.STRONG
extern "C" __global__ void loose_guard(double *p, double *v) {
  *v = add_loose_guard(p + threadIdx.x, *v);
}

// CHECK-LABEL: cuda_guard{{[(:]}}
// OLD-IR: cmpxchg ptr {{.*}}, i64 {{.*}}, align 8
// OLD-IR: br i1
// OLD-PTX: atom{{.*}}.global.cas.b64
// OLD-PTX: bra
// IR: atomicrmw fadd ptr {{.*}}, double
// PTX: atom{{.*}}.global.add.f64
// SASS: ATOMG.E.ADD.F64.RN.STRONG
extern "C" __global__ void cuda_guard(double *p, double *v) {
  *v = add_cuda_guard(p + threadIdx.x, *v);
}
