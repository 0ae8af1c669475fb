// On NVIDIA each scope and order reaches the PTX, though Clang up to 22 drops them from builtins.
// Clang 19 keeps the code for the other address spaces too.
// REQUIRES: clang-ge-20, cuda-headers, nvcc
// DEFINE: %{check} = FileCheck %s --implicit-check-not=atom. --implicit-check-not=fence. \
// DEFINE:   --implicit-check-not=membar
// RUN: %cuda --cuda-gpu-arch=sm_90 -S %s -o - | %{check}
// RUN: %nvcc -std=c++17 -I%include -arch=sm_90 -ptx %s -o - | %{check}

#include <atomcheck/atomics.h>

using namespace atomcheck;

#define KERNEL(NAME, T, CALL)                                                                      \
  extern "C" __global__ void NAME(T *p, T *out) {                                                  \
    T v = *out;                                                                                    \
    *out = CALL;                                                                                   \
  }

// With no qualifier, PTX means relaxed and device scope.
// CHECK-LABEL: .entry plain(
// CHECK: atom{{(.relaxed.gpu)?}}.global.add.u32
KERNEL(plain, int, fetch_add(p, v))

// CHECK-LABEL: .entry block_acquire(
// CHECK: atom.acquire.cta.min.s32
KERNEL(block_acquire, int, fetch_min(p, v, scope::block, order::acquire))

// CHECK-LABEL: .entry device_release(
// CHECK: atom.release.gpu.exch.b64
KERNEL(device_release, long, exchange(p, v, order::release))

// CHECK-LABEL: .entry any_order_of_options(
// CHECK: atom.acq_rel.sys.inc.u32
KERNEL(any_order_of_options, unsigned, fetch_inc(p, v, order::acq_rel, scope::system))

// CHECK-LABEL: .entry system_seq_cst(
// CHECK: fence.sc.sys
// CHECK: atom.acquire.sys.add.u32
KERNEL(system_seq_cst, int, fetch_add(p, v, scope::system, order::seq_cst))

// CHECK-LABEL: .entry ordered_cas(
// CHECK: atom.acq_rel.gpu.cas.b32
KERNEL(ordered_cas, int, compare_exchange(p, v, 7, order::acq_rel))

// An early exit is a load, which must then acquire. No lane stores for another.
// CHECK-LABEL: .entry loop_acquire(
// CHECK: ld.acquire.gpu.b32
// CHECK-NOT: shfl
// CHECK: atom.acquire.gpu.cas.b32
KERNEL(loop_acquire, short, fetch_max(p, v, order::acquire))

// A release has to store, so it does not begin with a load that could end it.
// CHECK-LABEL: .entry max_release(
// CHECK-NOT: ld.{{relaxed|volatile|acquire}}
// CHECK-DAG: atom.release.gpu.max.s32
// CHECK-DAG: atom.release.gpu.min.u32
// CHECK-DAG: atom.release.gpu.cas.b32
KERNEL(max_release, float, fetch_max(p, v, order::release))

// CHECK-LABEL: .entry system_relaxed(
// CHECK: atom.relaxed.sys.xor.b32
KERNEL(system_relaxed, char, fetch_xor(p, v, scope::system))

// CHECK-LABEL: .entry float_ordered(
// CHECK: atom.acq_rel.sys.global.add.f32
KERNEL(float_ordered, float, fetch_add(p, v, scope::system, order::acq_rel))
