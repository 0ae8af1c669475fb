// An unsupported combination is one readable static_assert, with no errors in its wake.
// REQUIRES: cuda-headers, hip-headers, nvcc
// DEFINE: %{check} = FileCheck %s --implicit-check-not=error:
// RUN: not %cuda --cuda-gpu-arch=sm_80 -fsyntax-only %s 2>&1 | %{check}
// RUN: not %hip --offload-arch=gfx942 -fsyntax-only %s 2>&1 | %{check}
// RUN: not %nvcc -std=c++17 -I%include -arch=sm_80 -ptx %s -o %t.ptx 2>&1 | %{check}
// RUN: not %clang -x c++ -I%include -fsyntax-only -include atomcheck/atomics.h /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=HOST --implicit-check-not=error:
// RUN: not %hip -std=c++14 --offload-arch=gfx942 -fsyntax-only -include atomcheck/atomics.h \
// RUN:   /dev/null 2>&1 | FileCheck %s --check-prefix=OLD --implicit-check-not=error:

// HOST: error: {{.*}}compile this file as HIP or CUDA
// OLD: error: {{.*}}needs C++17 or later

#include "Inputs/types.h"

using namespace atomcheck;

struct Unaligned { short low, high; };
struct alignas(4) NoOperators { int bits; };
struct alignas(4) Counted { __device__ Counted(const Counted &); int count; };
struct Mislabelled { int bits; };
template <> struct atomcheck::underlying<Mislabelled> { using type = short; };

// CHECK: error: {{.*}}atomcheck: and, or and xor are not defined on floating point
__device__ void bitwise(float *p) { fetch_or(p, 1); }
// CHECK: error: {{.*}}atomcheck: fetch_inc and fetch_dec need an integer type
__device__ void wrapping(bool *p) { fetch_inc(p, true); }
// CHECK: error: {{.*}}atomcheck: the pointer must not be to const or volatile
__device__ void constant(const int *p) { fetch_add(p, 1); }
// CHECK: error: {{.*}}atomcheck: the type must be 1, 2, 4 or 8 bytes {{.*}}aligned to its size
__device__ void unaligned(Unaligned *p) { exchange(p, p[1]); }
// CHECK: error: {{.*}}atomcheck: the type must be 1, 2, 4 or 8 bytes (16 from sm_90 on)
__device__ void wide(float4 *p) { compare_exchange(p, p[1], p[2]); }
// CHECK: error: {{.*}}atomcheck: the type has no operator for this
__device__ void no_operator(NoOperators *p) { fetch_max(p, p[1]); }
// CHECK: error: {{.*}}atomcheck: the type must be trivially copyable
__device__ void counted(Counted *p) { exchange(p, p[1]); }
// CHECK: error: {{.*}}atomcheck: underlying<T>::type must have the size of T
__device__ void mislabelled(Mislabelled *p) { fetch_add(p, p[1]); }
// CHECK: error: {{.*}}atomcheck: an option must be one of atomcheck::scope, order or memory
__device__ void number(int *p) { fetch_add(p, 1, __ATOMIC_SEQ_CST); }
// CHECK: error: {{.*}}atomcheck: give at most one scope, one order and one memory option
__device__ void twice(int *p) { fetch_add(p, 1, order::acquire, order::release); }
// CHECK: error: {{.*}}atomcheck: coarse-grained memory is not coherent at system scope
__device__ void coarse(int *p) { fetch_add(p, 1, scope::system, memory::coarse_grained); }
