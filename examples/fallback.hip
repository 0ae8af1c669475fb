// A fallback meant for NVIDIA GPUs before sm_60. HIP leaves __CUDA_ARCH__ undefined, which the
// preprocessor reads as 0, so AMD targets get the loop although they have the instruction.
#include <hip/hip_runtime.h>

#if __CUDA_ARCH__ < 600
__device__ double add(double *p, double v) {
  auto *word = reinterpret_cast<unsigned long long *>(p);
  unsigned long long seen = *word, old;
  do {
    old = seen;
    seen = atomicCAS(word, old, __double_as_longlong(__longlong_as_double(old) + v));
  } while (seen != old);
  return __longlong_as_double(seen);
}
#else
__device__ double add(double *p, double v) { return atomicAdd(p, v); }
#endif

__global__ void scatter(double *out, const int *index, const double *in) {
  add(&out[index[threadIdx.x]], in[threadIdx.x]);
}
