// atomicMin_system and atomicMax_system are native, since HIP's default is that memory is not
// remote.

// REQUIRES: hip-headers
// RUN: %real_hip --offload-arch=gfx90a %expand %s | %check_ir %s --check-prefix=IR
// RUN: %real_hip --offload-arch=gfx942 %s | %check_isa %s --check-prefix=ISA

#include <hip/hip_runtime.h>

// CHECK-LABEL: system_min_max{{[(:]}}
// IR: atomicrmw min
// IR: atomicrmw max
// ISA: global_atomic_smin {{.*}} sc0 sc1
// ISA: global_atomic_smax {{.*}} sc0 sc1
extern "C" __global__ void system_min_max(int *p, int *v) {
  *v = atomicMax_system(p + threadIdx.x, atomicMin_system(p + threadIdx.x, *v));
}
