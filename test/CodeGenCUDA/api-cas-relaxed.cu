// CUDA's atomicCAS is relaxed, so no fence comes with it.

// REQUIRES: cuda-headers
// RUN: %real_cuda --offload-arch=sm_80 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX \
// RUN:   '--implicit-check-not={{fence|membar|MEMBAR|CCTL}}' < %t.ptx
// RUN: sass sm_80 < %t.ptx \
// RUN:   | %check_sass %s --check-prefix=SASS '--implicit-check-not={{fence|membar|MEMBAR|CCTL}}'
// RUN: %real_cuda --offload-arch=sm_90 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX \
// RUN:   '--implicit-check-not={{fence|membar|MEMBAR|CCTL}}' < %t.ptx
// RUN: sass sm_90 < %t.ptx \
// RUN:   | %check_sass %s --check-prefix=SASS '--implicit-check-not={{fence|membar|MEMBAR|CCTL}}'

// CHECK-LABEL: relaxed_cas{{[(:]}}
// PTX: atom{{.*}}.cas.b32
// SASS: ATOMG.E.CAS.STRONG
extern "C" __global__ void relaxed_cas(int *p, int *v) { *v = atomicCAS(p + threadIdx.x, *v, 1); }
