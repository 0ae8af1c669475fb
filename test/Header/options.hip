// On AMD each scope and order reaches the IR, and no flag brings back an instruction that is wrong
// on fine-grained memory. The header needs no vendor header and no device library.
// DEFINE: %{hip} = %clang -x hip -nogpuinc -nogpulib --cuda-device-only -std=c++17 -O3 -I%include
// Where Clang's lowering of an order is too weak the header uses fences, which Orders/ checks.
// RUN: %if clang-ge-21 %{ %{hip} --offload-arch=gfx1201 -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --implicit-check-not='= atomicrmw' --implicit-check-not=' fence ' %}
// RUN: %{hip} --offload-arch=gfx90a -munsafe-fp-atomics -ffast-math -S %s -o - \
// RUN:   | FileCheck %s --check-prefix=UNSAFE
// RUN: %if clang-ge-21 %{ %{hip} --offload-arch=gfx90a -fatomic-remote-memory \
// RUN:   -fatomic-fine-grained-memory -S %s -o - | FileCheck %s --check-prefix=UNSAFE %}

#include <atomcheck/atomics.h>

using namespace atomcheck;

#define KERNEL(NAME, T, CALL)                                                                      \
  extern "C" __attribute__((global)) void NAME(T *base, T *out) {                                  \
    T *p = base + __builtin_amdgcn_workitem_id_x(), v = *out;                                      \
    *out = CALL;                                                                                   \
  }

// CHECK-LABEL: define {{.*}}@plain(
// CHECK: = atomicrmw add {{.*}} syncscope("agent{{(-one-as)?}}") monotonic
KERNEL(plain, int, fetch_add(p, v))

// CHECK-LABEL: define {{.*}}@block_acquire(
// CHECK: = atomicrmw umin {{.*}} syncscope("workgroup{{(-one-as)?}}") acquire
KERNEL(block_acquire, unsigned, fetch_min(p, v, scope::block, order::acquire))

// CHECK-LABEL: define {{.*}}@system_seq_cst(
// CHECK: = atomicrmw xchg {{.*}}, i64 %{{[0-9]+}} seq_cst
KERNEL(system_seq_cst, long, exchange(p, v, order::seq_cst, scope::system))

// CHECK-LABEL: define {{.*}}@wrap_release(
// CHECK: = atomicrmw uinc_wrap {{.*}} syncscope("workgroup") release
KERNEL(wrap_release, unsigned, fetch_inc(p, v, scope::block, order::release))

// CHECK-LABEL: define {{.*}}@ordered_cas(
// CHECK: = cmpxchg {{.*}} syncscope("agent{{(-one-as)?}}") acq_rel acquire
KERNEL(ordered_cas, int, compare_exchange(p, v, 7, order::acq_rel))

// CHECK-LABEL: define {{.*}}@float_ordered(
// CHECK: {{ }}fence syncscope("agent") release
// CHECK: {{= atomicrmw fadd|@llvm.amdgcn.global.atomic.fadd}}
// CHECK: {{ }}fence syncscope("agent") acquire
// UNSAFE-LABEL: float_ordered:
// UNSAFE-NOT: global_atomic_add
// UNSAFE: global_atomic_cmpswap
// UNSAFE-NOT: global_atomic_add
KERNEL(float_ordered, float, fetch_add(p, v, order::acq_rel))

// An early exit is a load, which must then acquire. No lane stores for another.
// CHECK-LABEL: define {{.*}}@loop_acquire(
// CHECK: load atomic i32, {{.*}} syncscope("agent{{(-one-as)?}}") acquire
// CHECK-NOT: bpermute
// CHECK: = cmpxchg {{.*}} acquire acquire
// CHECK-NOT: bpermute
// UNSAFE-LABEL: loop_acquire:
KERNEL(loop_acquire, _Float16, fetch_add(p, v, order::acquire))

// PCIe carries an add but no subtract, and Clang 23 would make the one into the other.
// CHECK-LABEL: define {{.*}}@subtract(
// CHECK: = atomicrmw {{add|sub}}
// UNSAFE-LABEL: subtract:
// UNSAFE-NOT: global_atomic
// UNSAFE: global_atomic_add
// UNSAFE-NOT: global_atomic
KERNEL(subtract, int, fetch_sub(p, v))

// CHECK-LABEL: define {{.*}}@promised(
// CHECK: = atomicrmw or
// UNSAFE-LABEL: promised:
// UNSAFE-NOT: cmpswap
// UNSAFE: global_atomic_or
// UNSAFE-NOT: cmpswap
KERNEL(promised, wchar_t, fetch_or(p, v, memory::on_device))
