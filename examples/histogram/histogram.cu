// A weighted histogram that also marks, one byte to a bin, which kinds of sample fell in it.
#include <atomcheck/atomics.h>

__global__ void histogram(float *weights, unsigned char *kinds, const unsigned *bin,
                          const float *weight, const unsigned char *kind, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  atomcheck::fetch_add(&weights[bin[i]], weight[i]);
  // CUDA has no atomic on a byte, and cuda::atomic_ref makes this one a loop.
  atomcheck::fetch_or(&kinds[bin[i]], kind[i]);
}
