// A double add in global memory is native, as is a float add where denormals are flushed, which the
// instruction always does. In shared memory both are one atom in PTX and a loop from ptxas. With
// denormals kept, C++ allows a global float add either way, so that is not checked here.

// DEFINE: %{ftz} = -fgpu-flush-denormals-to-zero -DFLUSH
// RUN: %cuda --offload-arch=sm_90 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %cuda --offload-arch=sm_80 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %cuda --offload-arch=sm_90 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %cuda --offload-arch=sm_75 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_75 < %t.ptx | %check_sass %s --check-prefix=SASS
// RUN: %cuda --offload-arch=sm_80 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_80 < %t.ptx | %check_sass %s --check-prefix=SASS
// RUN: %cuda --offload-arch=sm_90 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_90 < %t.ptx | %check_sass %s --check-prefix=SASS
// RUN: %cuda --offload-arch=sm_90 %{ftz} %expand %s | %check_ir %s --check-prefix=FTZ-IR
// RUN: %cuda --offload-arch=sm_80 %{ftz} %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=FTZ-PTX < %t.ptx
// RUN: sass sm_80 < %t.ptx | %check_sass %s --check-prefix=FTZ-SASS
// RUN: %cuda --offload-arch=sm_90 %{ftz} %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=FTZ-PTX < %t.ptx
// RUN: sass sm_90 < %t.ptx | %check_sass %s --check-prefix=FTZ-SASS

#include "freestanding.h"

// CHECK-LABEL: global_f64{{[(:]}}
// IR: atomicrmw fadd ptr {{.*}}, double {{.*}}monotonic, align 8
// PTX: atom{{.*}}.global.add.f64
// SASS: ATOMG.E.ADD.F64.RN.STRONG.GPU
// FTZ-IR: atomicrmw fadd
// FTZ-PTX: atom{{.*}}.global.add.f64
// FTZ-SASS: ATOMG.E.ADD.F64.RN.STRONG.GPU
KERNEL global_f64(double *p, double *v) {
  *v = __scoped_atomic_fetch_add(p + lane(), *v, RELAXED_DEVICE);
}

#ifdef FLUSH
// FTZ-IR-LABEL: @global_f32(
// FTZ-IR: atomicrmw fadd ptr {{.*}}, float {{.*}}monotonic, align 4
// FTZ-PTX: atom{{.*}}.global.add.f32
// FTZ-SASS: ATOMG.E.ADD.F32.FTZ.RN.STRONG.GPU
KERNEL global_f32(float *p, float *v) {
  *v = __scoped_atomic_fetch_add(p + lane(), *v, RELAXED_DEVICE);
}
#else
// IR-LABEL: @shared_f32(
// IR: atomicrmw fadd ptr {{.*}}, float
// PTX: atom{{.*}}.shared.add.f32
// SASS: ATOMS.CAST.SPIN
// SASS: BRA {{.*}} // backward
KERNEL shared_f32(float *v) {
  *v = __scoped_atomic_fetch_add(shared_slot<float>(), *v, RELAXED_DEVICE);
}

// IR-LABEL: @shared_f64(
// IR: atomicrmw fadd ptr {{.*}}, double
// PTX: atom{{.*}}.shared.add.f64
// SASS: ATOMS.CAST.SPIN.64
// SASS: BRA {{.*}} // backward
KERNEL shared_f64(double *v) {
  *v = __scoped_atomic_fetch_add(shared_slot<double>(), *v, RELAXED_DEVICE);
}
#endif
