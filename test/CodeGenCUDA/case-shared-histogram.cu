// CUDA's atomicInc and atomicDec on shared memory are native wrapping instructions. Their operand
// is a limit, so atomicInc(bin, 1) stays a wrapping increment and is no atomicAdd(bin, 1).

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

#include "lds_histogram.h"

__shared__ unsigned counters[256];

// CHECK-LABEL: up_and_down{{[(:]}}
// IR: {{atomicrmw uinc_wrap|call .*@llvm.nvvm.atomic.load.inc}}
// IR: {{atomicrmw udec_wrap|call .*@llvm.nvvm.atomic.load.dec}}
// PTX: atom{{.*}}.inc.u32
// PTX: atom{{.*}}.dec.u32
// SASS: {{ATOMS|ATOM.E}}.INC
// SASS: {{ATOMS|ATOM.E}}.DEC
extern "C" __global__ void up_and_down(unsigned *limit) {
  unsigned *bin = &counters[threadIdx.x];
  *limit = count_down(bin, count_up(bin, *limit));
}

// CHECK-LABEL: limit_one{{[(:]}}
// IR: {{atomicrmw uinc_wrap|call .*@llvm.nvvm.atomic.load.inc}}{{.*}}, i32 1
// PTX: atom{{.*}}.inc.u32 {{.*}}, 1;
// SASS: {{ATOMS|ATOM.E}}.INC
extern "C" __global__ void limit_one(unsigned *old) {
  *old = count_limit_one(&counters[threadIdx.x], 1);
}

// CHECK-LABEL: add_one{{[(:]}}
// IR: atomicrmw add ptr {{.*}}, i32 1
// PTX: atom{{.*}}.shared.add.u32 {{.*}}, 1;
// SASS: ATOMS.ADD
extern "C" __global__ void add_one(unsigned *old) {
  *old = count_by_add(&counters[threadIdx.x], 1);
}
