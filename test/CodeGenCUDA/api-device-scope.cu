// CUDA's atomicAdd without a suffix has device scope, not the system's. Clang's IR names no scope,
// which means the system, so only the machine code is checked.

// REQUIRES: cuda-headers
// RUN: %real_cuda --offload-arch=sm_80 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_80 < %t.ptx | %check_sass %s --check-prefix=SASS
// RUN: %real_cuda --offload-arch=sm_90 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_90 < %t.ptx | %check_sass %s --check-prefix=SASS

// CHECK-LABEL: device_add{{[(:]}}
// PTX: atom{{(.relaxed)?(.gpu)?}}.global.add.u32
// SASS: ATOMG.E.ADD.STRONG.GPU
extern "C" __global__ void device_add(int *p, int *v) {
  *v = atomicAdd(p + threadIdx.x, *v);
}
