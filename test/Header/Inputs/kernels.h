// Two kernels for each case: one on global and one on shared memory.

#include "cases.h"

extern __shared__ int4 tile[];

#define KERNEL(SPACE, BASE, CLASS, OP, T)                                                          \
  extern "C" __global__ void SPACE##_##CLASS##_##OP##_##T([[maybe_unused]] T *table, T *values) {  \
    T *mine = values + threadIdx.x;                                                                \
    *mine = call::OP##_(reinterpret_cast<T *>(BASE) + threadIdx.y, mine[0], mine[1]);              \
  }
#define KERNELS(...) KERNEL(global, table, __VA_ARGS__) KERNEL(shared, tile, __VA_ARGS__)
EACH_CASE(KERNELS)
