// Hand-written atomics, two of them with a common fault.
#include <atomcheck/atomics.h>

// -0.0 >= 0 is true, so -0.0 takes the signed path as INT_MIN and loses to every negative number.
__device__ float old_max(float *p, float v) {
  return v >= 0 ? __int_as_float(atomicMax(reinterpret_cast<int *>(p), __float_as_int(v)))
                : __uint_as_float(atomicMin(reinterpret_cast<unsigned *>(p), __float_as_uint(v)));
}

__device__ float new_max(float *p, float v) { return atomcheck::fetch_max(p, v); }

__device__ unsigned my_add(unsigned *p, unsigned v) {
  unsigned seen = *p, expected;
  do {
    expected = seen;
    seen = atomicCAS(p, expected, expected + v);
  } while (seen != expected);
  return seen;
}

__device__ unsigned add_no_retry(unsigned *p, unsigned v) {
  unsigned seen = *p;
  atomicCAS(p, seen, seen + v);
  return seen;
}
