// CUDA's packed half adds are native, and its scalar half add is a loop from ptxas. Packed bfloat16
// is native from sm_90 on and a loop in the header before. The headers write these as inline PTX.

// REQUIRES: cuda-headers
// RUN: %real_cuda --offload-arch=sm_90 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %real_cuda --offload-arch=sm_80 %s > %t.ptx
// RUN: %check_ptx %s --check-prefixes=PTX,SM80-PTX < %t.ptx
// RUN: sass sm_80 < %t.ptx | %check_sass %s --check-prefixes=SASS,SM80
// RUN: %real_cuda --offload-arch=sm_90 %s > %t.ptx
// RUN: %check_ptx %s --check-prefixes=PTX,SM90-PTX < %t.ptx
// RUN: sass sm_90 < %t.ptx | %check_sass %s --check-prefixes=SASS,SM90

#include <cuda_bf16.h>
#include <cuda_fp16.h>

// CHECK-LABEL: scalar_half{{[(:]}}
// IR: asm {{.*}}atom.add.noftz.f16
// PTX: atom.add.noftz.f16
// SASS: {{ATOMG?}}.E.CAS.STRONG.GPU
// SASS: BRA {{.*}} // backward
extern "C" __global__ void scalar_half(__half *p, __half *v) {
  *v = atomicAdd(p + threadIdx.x, *v);
}

// The inline PTX takes a generic address, so ptxas adds a loop in case it is shared memory.
// CHECK-LABEL: packed_half{{[(:]}}
// IR: asm {{.*}}atom.add.noftz.f16x2
// PTX: atom.add.noftz.f16x2
// SASS: ATOM.E.ADD.F16x2.RN.STRONG.GPU
// SASS: QSPC.E.S
// SASS: ATOMS.CAST.SPIN
extern "C" __global__ void packed_half(__half2 *p, __half2 *v) {
  *v = atomicAdd(p + threadIdx.x, *v);
}

// CHECK-LABEL: packed_bfloat{{[(:]}}
// IR: asm {{.*}}atom.add.noftz.bf16x2
// SM90-PTX: atom.add.noftz.bf16x2
// SM90: ATOM.E.ADD.BF16x2.RN.STRONG.GPU
// SM90: QSPC.E.S
// SM90: ATOMS.CAST.SPIN
// SM80-PTX: atom{{.*}}.global.cas.b32
// SM80-PTX: bra
// SM80: ATOMG.E.CAS.STRONG
// SM80: BRA {{.*}} // backward
extern "C" __global__ void packed_bfloat(__nv_bfloat162 *p, __nv_bfloat162 *v) {
  *v = atomicAdd(p + threadIdx.x, *v);
}
