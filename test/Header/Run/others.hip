// Stepped on the CPU, scatter_add is right with and without a neighbour, and so are the rarer types.
// REQUIRES: hip-headers
// RUN: atomcheck run %s --compiler %clang --arch gfx942 --space global,shared \
// RUN:   --function alone --op add --type f16,bf16 \
// RUN:   --function call::add_ --op add --type _Float16,__bf16,hip_bfloat16,char16_t,uchar4,float3 \
// RUN:   --function call::max_ --op max --type _Float16,__bf16,hip_bfloat16,char16_t,uchar4,float3 \
// RUN:   -- -I%include | FileCheck %s
// RUN: atomcheck run %s --compiler %clang --arch gfx942 --space global,shared --no-nan-neighbours \
// RUN:   --function paired --op add --type f16,bf16 -- -I%include | FileCheck %s --check-prefix=PAIRED

// CHECK: : 34 run, 34 passed, 0 failed, 0 not run
// PAIRED: : 10 run, 10 passed, 0 failed, 0 not run

#include "../Inputs/cases.h"

#include <hip/hip_bfloat16.h>

// The element is the whole array, so not even a NaN beside it may change.
template <class T> __device__ void alone(T *p, T v) { atomcheck::scatter_add(p, 1, 0, v); }

template <class T> __device__ void paired(T *p, T v) {
  size_t index = reinterpret_cast<size_t>(p) / 2 % 2;
  atomcheck::scatter_add(p - index, 2, index, v);
}
