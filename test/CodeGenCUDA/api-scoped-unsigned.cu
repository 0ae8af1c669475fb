// atomicMin and atomicMax with _block or _system compare unsigned operands as unsigned.

// REQUIRES: cuda-headers
// RUN: %real_cuda --offload-arch=sm_90 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_90 < %t.ptx | %check_sass %s --check-prefix=SASS

// CHECK-LABEL: unsigned_max{{[(:]}}
// PTX: atom{{.*}}.cta{{.*}}.max.u32
// PTX: atom{{.*}}.sys{{.*}}.min.u32
// SASS: {{ATOMG?}}.E.MAX.STRONG.SM
// SASS: {{ATOMG?}}.E.MIN.STRONG.SYS
extern "C" __global__ void unsigned_max(unsigned *p, unsigned *v) {
  *v = atomicMin_system(p + threadIdx.x, atomicMax_block(p + threadIdx.x, *v));
}
