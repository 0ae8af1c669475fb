// HIP's atomicInc and atomicDec become uinc_wrap and udec_wrap, are native, and link. Their operand
// is a limit, so atomicInc(bin, 1) stays a wrapping increment and is no atomicAdd(bin, 1).

// REQUIRES: hip-headers, ld.lld, llvm-objdump
// RUN: %real_hip --offload-arch=gfx90a -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %real_hip --offload-arch=gfx942 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %real_hip --offload-arch=gfx90a %expand %s | %check_ir %s --check-prefix=IR
// RUN: %real_hip --offload-arch=gfx942 %expand %s | %check_ir %s --check-prefix=IR
// The machine code is read from the linked code object: only a link shows an undefined intrinsic.
// DEFINE: %{link} = %clang -x hip --cuda-device-only --no-gpu-bundle-output -O2 %hip_headers \
// DEFINE:   -I %inputs -c %s -o %t.hsaco
// RUN: %{link} --offload-arch=gfx90a
// RUN: llvm-objdump -d %t.hsaco | %check_isa %s --check-prefix=ISA
// RUN: %{link} --offload-arch=gfx942
// RUN: llvm-objdump -d %t.hsaco | %check_isa %s --check-prefix=ISA

#include "lds_histogram.h"

__shared__ unsigned bins[256];

// CHECK-LABEL: up_and_down{{[(>]}}
// IR: atomicrmw uinc_wrap ptr addrspace(3) {{.*}} syncscope("agent") monotonic, align 4
// IR: atomicrmw udec_wrap ptr addrspace(3) {{.*}} syncscope("agent") monotonic, align 4
// ISA: ds_inc_rtn_u32
// ISA: ds_dec_rtn_u32
extern "C" __global__ void up_and_down(unsigned *limit) {
  *limit = count_down(&bins[threadIdx.x], count_up(&bins[threadIdx.x], *limit));
}

// CHECK-LABEL: limit_one{{[(>]}}
// IR: atomicrmw uinc_wrap ptr addrspace(3) {{.*}}, i32 1 syncscope
// ISA: ds_inc_u32
extern "C" __global__ void limit_one() { count_limit_one(&bins[threadIdx.x], 1); }

// CHECK-LABEL: add_one{{[(>]}}
// IR: atomicrmw add ptr addrspace(3) {{.*}}, i32 1 syncscope
// ISA: ds_add_u32
extern "C" __global__ void add_one() { count_by_add(&bins[threadIdx.x], 1); }
