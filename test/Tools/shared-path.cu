// ptxas gives a packed half add a loop for shared memory. It counts only if the pointer can be there.
//
// RUN: %inspect %s --arch sm_90 | FileCheck %s

#include <cuda_fp16.h>

// CHECK-DAG: shared-path.cu:[[@LINE+1]] add v2f16 global native
__global__ void parameter(__half2 *sums, __half2 v) { atomicAdd(sums + threadIdx.x, v); }

// CHECK-DAG: shared-path.cu:[[@LINE+1]] add v2f16 generic mixed
__global__ void loaded(__half2 **sums, __half2 v) { atomicAdd(sums[threadIdx.x], v); }
