// Line tables put each atomic of a call inside a mark that names its operation and type, and a loop
// for a rare case inside a second one. atomcheck_marks.h has the numbers.
// REQUIRES: cuda-headers, hip-headers, sm_90
// DEFINE: %{check} = %python %S/Inputs/frames.py \
// DEFINE:   | FileCheck %s --match-full-lines --implicit-check-not=' in '
// RUN: %hip --offload-arch=gfx942 -gline-tables-only -S -emit-llvm %s -o - \
// RUN:   | %{check} --check-prefixes=CHECK,AMD
// RUN: %cuda --cuda-gpu-arch=sm_90 -gline-directives-only -S -emit-llvm %s -o - \
// RUN:   | %{check} --check-prefixes=CHECK,NVIDIA
// RUN: %if nvcc %{ %nvcc -std=c++17 -I%include -arch=sm_90 -lineinfo -ptx %s -o - \
// RUN:   | %{check} --check-prefixes=CHECK,NVIDIA %}

#include "Inputs/types.h"

using namespace atomcheck;

// frames.py sorts the kernels by name.
#define KERNEL(NAME, T, CALL)                                                                      \
  extern "C" __global__ void NAME(T *array, T v) {                                                 \
    T *p = array + threadIdx.x;                                                                    \
    CALL;                                                                                          \
  }

// CHECK: add_vector: rmw in call<1, 2, 32, 2>
KERNEL(add_vector, float2, fetch_add(p, v))
// CHECK: and_enum: rmw in call<5, 1, 8, 1>
KERNEL(and_enum, Flags, fetch_and(p, v))
// CHECK: compare: cas in no mark
KERNEL(compare, int, compare_exchange(p, v, 1))
// CHECK: dec_unsigned: rmw in call<12, 1, 32, 1>
KERNEL(dec_unsigned, unsigned, fetch_dec(p, v))
// CHECK: exchange_wrapper: rmw in call<8, 4, 64, 1>
KERNEL(exchange_wrapper, Timestamp, exchange(p, v))
// CHECK: inc_int: rmw in call<11, 0, 32, 1>
KERNEL(inc_int, int, fetch_inc(p, v))

// CHECK: max_float: cas in call<4, 2, 32, 1> rare_path
// CHECK: max_float: rmw in call<4, 2, 32, 1>
KERNEL(max_float, float, fetch_max(p, v))

// This loop is all there is, so it is not rare.
// CHECK: min_half: cas in call<3, 2, 16, 1>
KERNEL(min_half, __half, fetch_min(p, v))
// CHECK: or_bool: rmw in call<6, 1, 8, 1>
KERNEL(or_bool, bool, fetch_or(p, v))

// On NVIDIA the loop for an end of the array is one that ptxas makes of a single add.
// AMD: scatter: cas in call<10, 3, 16, 1> rare_path
// CHECK: scatter: rmw in call<10, 3, 16, 1>
// NVIDIA: scatter: rmw in call<10, 3, 16, 1> rare_path
KERNEL(scatter, bfloat16, scatter_add(p, 9, threadIdx.y, v))

// CHECK: sub_short: cas in call<2, 0, 16, 1>
KERNEL(sub_short, short, fetch_sub(p, v))
// CHECK: update_own: cas in call<9, 4, 32, 1>
KERNEL(update_own, Money, fetch_update(p, [&](Money old) { return old + v; }))
// CHECK: xor_long: rmw in call<7, 0, 64, 1>
KERNEL(xor_long, llong, fetch_xor(p, v))
