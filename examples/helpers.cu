// A hand-written float maximum with a common fault, and its replacement.
#include <atomcheck/atomics.h>

// -0.0 >= 0 is true, so -0.0 takes the signed path as INT_MIN and loses to every negative number.
__device__ float old_max(float *p, float v) {
  return v >= 0 ? __int_as_float(atomicMax(reinterpret_cast<int *>(p), __float_as_int(v)))
                : __uint_as_float(atomicMin(reinterpret_cast<unsigned *>(p), __float_as_uint(v)));
}

__device__ float new_max(float *p, float v) { return atomcheck::fetch_max(p, v); }
