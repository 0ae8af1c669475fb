// The shortcuts that beat a plain loop are in the machine code: the packed add, one CAS for each
// word in a warp or wave, and the instruction that returns nothing when the result is unused.
// Clang 19 keeps the code for the other address spaces too.
// REQUIRES: clang-ge-20, cuda-headers, hip-headers, ptxas, nvdisasm
// RUN: %cuda --cuda-gpu-arch=sm_90 -c %s -o %t.cubin
// RUN: nvdisasm -c %t.cubin > %t.sass
// RUN: %atomics %t.sass | %FileCheck_table %s --check-prefix=SM90
// RUN: FileCheck %s --check-prefix=WARP < %t.sass
// RUN: %hip --offload-arch=gfx942 -S %s -o %t.s
// RUN: %atomics %t.s | %FileCheck_table %s --check-prefix=GFX942
// RUN: FileCheck %s --check-prefix=WAVE < %t.s
// RUN: %hip --offload-arch=gfx90a -S %s -o - | %atomics | %FileCheck_table %s --check-prefix=GFX90A

// The CAS beside a packed add is for the element that has no neighbour in the array.
// SM90: global: ATOMG.CAS <- add of i16
// SM90: global: ATOMG.CAS RED.ADD.BF16x2 <- scatter of bf16
// SM90: global: ATOMG.CAS RED.ADD.F16x2 <- coarse scatter of f16
// SM90: global: RED.ADD.F32 <- scatter of f32
// SM90: global: RED.OR <- bor of i8

// GFX942: global: global_atomic_add_f32 <- scatter of f32
// GFX942: global: global_atomic_cmpswap_b32 <- add of i16
// GFX942: global: global_atomic_cmpswap_b32 global_atomic_pk_add_bf16 <- scatter of bf16
// GFX942: global: global_atomic_cmpswap_b32 global_atomic_pk_add_f16 <- coarse scatter of f16
// GFX942: global: global_atomic_or_b32 <- bor of i8

// GFX90A: global: global_atomic_cmpswap_b32 <- add of i16
// GFX90A: global: global_atomic_cmpswap_b32 <- bor of i8
// GFX90A: global: global_atomic_cmpswap_b32 <- scatter of bf16 f16 f32
// GFX90A: global: global_atomic_cmpswap_b32 global_atomic_pk_add_f16 <- coarse of f16

#include "Inputs/types.h"

using namespace atomcheck;

#define KERNEL(NAME, T, CALL)                                                                      \
  extern "C" __global__ void NAME(T *array, [[maybe_unused]] size_t length, T v) { CALL; }

KERNEL(global_f16_scatter, __half, scatter_add(array, length, threadIdx.x, v))
KERNEL(global_f16_coarse, __half, scatter_add(array, length, threadIdx.x, v, memory::coarse_grained))
KERNEL(global_bf16_scatter, bfloat16, scatter_add(array, length, threadIdx.x, v))
KERNEL(global_f32_scatter, float, scatter_add(array, length, threadIdx.x, v))
KERNEL(global_i8_bor, char, fetch_or(array + threadIdx.x, v))

// WARP-LABEL: .text.global_i16_add:
// WARP-DAG: MATCH.ANY.U64
// WARP-DAG: SHFL.IDX
// WARP-DAG: NANOSLEEP
// WARP-LABEL: .L_x_{{[0-9]+}}:{{[[:space:]]+//-}}
// WAVE-LABEL: global_i16_add:
// WAVE-DAG: v_readlane_b32
// WAVE-DAG: ds_bpermute_b32
KERNEL(global_i16_add, short, fetch_add(array + threadIdx.x, v))
