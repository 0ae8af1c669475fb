// Written with atomics.h, each of the five cases of test/Inputs gets its right form with no guard,
// overload or loop of its own.
// Clang 19 keeps the code for the other address spaces too.
// REQUIRES: clang-ge-20, cuda-headers, hip-headers, ptxas, nvdisasm
// RUN: %hip --offload-arch=gfx90a -S %s -o - | %atomics | %FileCheck_table %s --check-prefix=AMD
// RUN: %hip --offload-arch=gfx942 -S %s -o - | %atomics | %FileCheck_table %s --check-prefix=AMD
// RUN: %cuda --cuda-gpu-arch=sm_80 -c %s -o %t.cubin
// RUN: nvdisasm -c %t.cubin | %atomics | %FileCheck_table %s --check-prefixes=SASS,SM80
// RUN: %cuda --cuda-gpu-arch=sm_90 -c %s -o %t.cubin
// RUN: nvdisasm -c %t.cubin | %atomics | %FileCheck_table %s --check-prefixes=SASS,SM90
//
// The double add keeps a loop only where there is no instruction. CUDA 13 assembles neither target.
// RUN: %cuda --cuda-gpu-arch=sm_50 -S %s -o - | FileCheck %s --check-prefix=SM50
// RUN: %cuda --cuda-gpu-arch=sm_60 -S %s -o - | FileCheck %s --check-prefix=SM60

// AMD: global: global_atomic_add_f32 <- add of float2
// AMD: global: global_atomic_add_f64 <- add of double2 guard
// AMD: global: global_atomic_add_u32 <- add of int2
// AMD: global: global_atomic_add_u64 <- add of duration int64
// AMD: global: global_atomic_cmpswap_b32 <- add of char2 short2
// AMD: global: global_atomic_cmpswap_b32 <- max of int16
// AMD: global: global_atomic_cmpswap_b32 <- min of int8
// AMD: global: global_atomic_cmpswap_b32 global_atomic_max_i32 global_atomic_min_u32 <- max of float
// AMD: global: global_atomic_max_i64 <- max of time
// AMD: global: global_atomic_or_b32 <- add of bool
// AMD: shared: ds_add_f32 <- add of lds
// AMD: shared: ds_dec_u32 <- dec of histogram
// AMD: shared: ds_inc_u32 <- inc of histogram

// SASS: global: ATOMG.ADD <- add of int2
// SASS: global: ATOMG.ADD.64 <- add of duration int64
// SM80: global: ATOMG.ADD.F32 <- add of float2
// SM90: global: ATOMG.ADD.F32x2 <- add of float2
// SASS: global: ATOMG.ADD.F64 <- add of double2 guard
// SASS: global: ATOMG.CAS <- add of char2 short2
// SASS: global: ATOMG.CAS <- max of int16
// SASS: global: ATOMG.CAS <- min of int8
// SASS: global: ATOMG.CAS ATOMG.MAX.S32 ATOMG.MIN <- max of float
// SASS: global: ATOMG.MAX.S64 <- max of time
// SASS: global: ATOMG.OR <- add of bool
// SASS: shared: ATOMS.CAST.SPIN <- add of lds
// SASS: shared: ATOMS.DEC <- dec of histogram
// SASS: shared: ATOMS.INC <- inc of histogram

#include <atomcheck/atomics.h>

#include "../Inputs/vendor.h"
#include <chrono>

extern __shared__ int4 tile[];

// The memory is from hipMalloc, as it is in the libraries that these cases come from.
#define KERNEL(NAME, T, FUNCTION, BASE)                                                            \
  extern "C" __global__ void NAME([[maybe_unused]] T *table, T *v) {                               \
    *v = atomcheck::FUNCTION((T *)BASE + threadIdx.x, *v, atomcheck::memory::coarse_grained);      \
  }

// SM50-LABEL: .entry global_guard_add(
// SM50-NOT: atom.{{.*}}add
// SM50: atom.{{.*}}cas.b64
// SM50-NOT: atom.{{.*}}add
// SM50-LABEL: .entry shared_lds_add(
// SM60-LABEL: .entry global_guard_add(
// SM60-NOT: cas
// SM60: atom.{{.*}}add.f64
// SM60-NOT: cas
// SM60-LABEL: .entry shared_lds_add(
KERNEL(global_guard_add, double, fetch_add, table)

KERNEL(shared_lds_add, float, fetch_add, tile)

KERNEL(shared_histogram_inc, unsigned, fetch_inc, tile)
KERNEL(shared_histogram_dec, unsigned, fetch_dec, tile)

KERNEL(global_bool_add, bool, fetch_add, table)
KERNEL(global_int8_min, signed char, fetch_min, table)
KERNEL(global_int16_max, short, fetch_max, table)
KERNEL(global_int64_add, long long, fetch_add, table)
KERNEL(global_duration_add, std::chrono::seconds, fetch_add, table)
KERNEL(global_time_max, std::chrono::system_clock::time_point, fetch_max, table)

KERNEL(global_double2_add, double2, fetch_add, table)
KERNEL(global_float2_add, float2, fetch_add, table)
KERNEL(global_int2_add, int2, fetch_add, table)
KERNEL(global_short2_add, short2, fetch_add, table)
KERNEL(global_char2_add, char2, fetch_add, table)
KERNEL(global_float_max, float, fetch_max, table)
