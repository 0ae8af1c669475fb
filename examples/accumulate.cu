// One source for both vendors, and a different answer on each target.
#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif

__global__ void accumulate(float *sums, const float *in) {
  __shared__ float tile[64];
  int t = threadIdx.x;
  tile[t] = 0;
  __syncthreads();
  atomicAdd(&tile[t % 7], in[t]);
  __syncthreads();
  atomicAdd(&sums[t], tile[t]);
}
