// nvcc's cubins for Blackwell may give two sections the same bytes, which is no damage. The globals
// of CUB's headers make that happen.
//
// REQUIRES: nvcc, ptxas-sm_120a
// RUN: %nvcc -arch=sm_120 -lineinfo -cubin %s -o %t.cubin
// RUN: atomcheck inspect %t.cubin | FileCheck %s
// CHECK: 1 code object in 1 file: 1 site

#include <cub/block/block_scan.cuh>

__global__ void reserve(const int *sizes, int *next) {
  using Scan = cub::BlockScan<int, 128>;
  __shared__ Scan::TempStorage storage;
  int end;
  Scan(storage).InclusiveSum(sizes[threadIdx.x], end);
  atomicMax(next + threadIdx.x, end);
}
