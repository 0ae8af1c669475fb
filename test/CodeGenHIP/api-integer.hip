// HIP's integer atomicAdd family is native and relaxed, at device scope, or at the system's with
// _system. gfx942 shows system scope as sc1. HIP has no _block forms.

// REQUIRES: hip-headers
// RUN: %real_hip --offload-arch=gfx942 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %real_hip --offload-arch=gfx90a %expand %s | %check_ir %s --check-prefix=IR
// RUN: %real_hip --offload-arch=gfx942 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %real_hip --offload-arch=gfx90a %s \
// RUN:   | %check_isa %s --check-prefix=ISA -DDEVICE=glc -DSYSTEM=glc
// RUN: %real_hip --offload-arch=gfx942 %s \
// RUN:   | %check_isa %s --check-prefix=ISA -DDEVICE=sc0 '-DSYSTEM=sc0 sc1'

#include <hip/hip_runtime.h>

// CHECK-LABEL: device_i32{{[(:]}}
// IR: atomicrmw add {{.*}} syncscope("agent{{.*}}") monotonic
// IR: atomicrmw {{add|sub}} {{.*}} syncscope("agent{{.*}}") monotonic
// IR: atomicrmw and {{.*}} syncscope("agent{{.*}}") monotonic
// IR: atomicrmw or {{.*}} syncscope("agent{{.*}}") monotonic
// IR: atomicrmw xor {{.*}} syncscope("agent{{.*}}") monotonic
// IR: atomicrmw min {{.*}} syncscope("agent{{.*}}") monotonic
// IR: atomicrmw max {{.*}} syncscope("agent{{.*}}") monotonic
// IR: atomicrmw xchg {{.*}} syncscope("agent{{.*}}") monotonic
// IR: cmpxchg {{.*}} syncscope("agent{{.*}}") monotonic monotonic
// ISA: global_atomic_add {{.*}} [[DEVICE]]{{$}}
// ISA: global_atomic_{{add|sub}} {{.*}} [[DEVICE]]{{$}}
// ISA: global_atomic_and {{.*}} [[DEVICE]]{{$}}
// ISA: global_atomic_or {{.*}} [[DEVICE]]{{$}}
// ISA: global_atomic_xor {{.*}} [[DEVICE]]{{$}}
// ISA: global_atomic_smin {{.*}} [[DEVICE]]{{$}}
// ISA: global_atomic_smax {{.*}} [[DEVICE]]{{$}}
// ISA: global_atomic_swap {{.*}} [[DEVICE]]{{$}}
// ISA: global_atomic_cmpswap {{.*}} [[DEVICE]]{{$}}
extern "C" __global__ void device_i32(int *p, int *out, int v) {
  p += threadIdx.x;
  v = atomicAdd(p, v);
  v = atomicSub(p, v);
  v = atomicAnd(p, v);
  v = atomicOr(p, v);
  v = atomicXor(p, v);
  v = atomicMin(p, v);
  v = atomicMax(p, v);
  v = atomicExch(p, v);
  *out = atomicCAS(p, 0, v);
}

// CHECK-LABEL: device_u64{{[(:]}}
// IR: atomicrmw add {{.*}} syncscope("agent{{.*}}") monotonic
// IR: atomicrmw {{add|sub}} {{.*}} syncscope("agent{{.*}}") monotonic
// IR: atomicrmw and {{.*}} syncscope("agent{{.*}}") monotonic
// IR: atomicrmw or {{.*}} syncscope("agent{{.*}}") monotonic
// IR: atomicrmw xor {{.*}} syncscope("agent{{.*}}") monotonic
// IR: atomicrmw umin {{.*}} syncscope("agent{{.*}}") monotonic
// IR: atomicrmw umax {{.*}} syncscope("agent{{.*}}") monotonic
// IR: atomicrmw xchg {{.*}} syncscope("agent{{.*}}") monotonic
// IR: cmpxchg {{.*}} syncscope("agent{{.*}}") monotonic monotonic
// ISA: global_atomic_add_x2 {{.*}} [[DEVICE]]{{$}}
// ISA: global_atomic_{{add|sub}}_x2 {{.*}} [[DEVICE]]{{$}}
// ISA: global_atomic_and_x2 {{.*}} [[DEVICE]]{{$}}
// ISA: global_atomic_or_x2 {{.*}} [[DEVICE]]{{$}}
// ISA: global_atomic_xor_x2 {{.*}} [[DEVICE]]{{$}}
// ISA: global_atomic_umin_x2 {{.*}} [[DEVICE]]{{$}}
// ISA: global_atomic_umax_x2 {{.*}} [[DEVICE]]{{$}}
// ISA: global_atomic_swap_x2 {{.*}} [[DEVICE]]{{$}}
// ISA: global_atomic_cmpswap_x2 {{.*}} [[DEVICE]]{{$}}
extern "C" __global__ void device_u64(unsigned long long *p, unsigned long long *out,
                                      unsigned long long v) {
  p += threadIdx.x;
  v = atomicAdd(p, v);
  v = atomicSub(p, v);
  v = atomicAnd(p, v);
  v = atomicOr(p, v);
  v = atomicXor(p, v);
  v = atomicMin(p, v);
  v = atomicMax(p, v);
  v = atomicExch(p, v);
  *out = atomicCAS(p, 0, v);
}

// CHECK-LABEL: system_i32{{[(:]}}
// IR: atomicrmw add {{.*}} %{{[^ ]*( syncscope..one-as..)?}} monotonic
// IR: atomicrmw {{add|sub}} {{.*}} %{{[^ ]*( syncscope..one-as..)?}} monotonic
// IR: atomicrmw and {{.*}} %{{[^ ]*( syncscope..one-as..)?}} monotonic
// IR: atomicrmw or {{.*}} %{{[^ ]*( syncscope..one-as..)?}} monotonic
// IR: atomicrmw xor {{.*}} %{{[^ ]*( syncscope..one-as..)?}} monotonic
// IR: atomicrmw xchg {{.*}} %{{[^ ]*( syncscope..one-as..)?}} monotonic
// IR: cmpxchg {{.*}} %{{[^ ]*( syncscope..one-as..)?}} monotonic monotonic
// ISA: global_atomic_add {{.*}} [[SYSTEM]]{{$}}
// ISA: global_atomic_{{add|sub}} {{.*}} [[SYSTEM]]{{$}}
// ISA: global_atomic_and {{.*}} [[SYSTEM]]{{$}}
// ISA: global_atomic_or {{.*}} [[SYSTEM]]{{$}}
// ISA: global_atomic_xor {{.*}} [[SYSTEM]]{{$}}
// ISA: global_atomic_swap {{.*}} [[SYSTEM]]{{$}}
// ISA: global_atomic_cmpswap {{.*}} [[SYSTEM]]{{$}}
extern "C" __global__ void system_i32(int *p, int *out, int v) {
  p += threadIdx.x;
  v = atomicAdd_system(p, v);
  v = atomicSub_system(p, v);
  v = atomicAnd_system(p, v);
  v = atomicOr_system(p, v);
  v = atomicXor_system(p, v);
  v = atomicExch_system(p, v);
  *out = atomicCAS_system(p, 0, v);
}

// CHECK-LABEL: fences{{[(:]}}
// IR: fence syncscope("workgroup") seq_cst
// IR: fence syncscope("agent") seq_cst
// IR: fence seq_cst
// ISA: global_store_dword
// ISA-NOT: buffer_
// ISA: global_store_dword
// ISA: buffer_{{wbinvl1_vol|inv sc1}}
// ISA: global_store_dword
// ISA: buffer_wbl2
// ISA: buffer_{{invl2|inv sc0 sc1}}
extern "C" __global__ void fences(int *p) {
  p[threadIdx.x] = 1;
  __threadfence_block();
  p[threadIdx.x + 64] = 2;
  __threadfence();
  p[threadIdx.x + 128] = 3;
  __threadfence_system();
}
