// Atomics on the two-component vectors and float maxima of a lattice solver. Each function
// returns the old value.

#pragma once
#include "generic_atomics.h"

// Atomic for each component, not for the pair.
template <class Vector> __device__ Vector add_by_component(Vector *p, Vector v) {
  Vector old;
  old.x = atomicAdd(&p->x, v.x);
  old.y = atomicAdd(&p->y, v.y);
  return old;
}

__device__ inline double2 add_double2(double2 *p, double2 v) { return add_by_component(p, v); }
__device__ inline float2 add_float2(float2 *p, float2 v) { return add_by_component(p, v); }
__device__ inline int2 add_int2(int2 *p, int2 v) { return add_by_component(p, v); }

// A short2 is one aligned word.
__device__ inline short2 add_short2(short2 *p, short2 v) {
  auto *word = reinterpret_cast<unsigned *>(p);
  unsigned seen = *word, expected;
  do {
    expected = seen;
    seen = atomicCAS(word, expected, ((expected + v.x) & 0xffff) | ((expected >> 16) + v.y) << 16);
  } while (seen != expected);
  return make_short2(short(seen), short(seen >> 16));
}

__device__ inline unsigned short packed_sum(unsigned short bits, char2 v) {
  return ((bits + v.x) & 0xff) | (((bits >> 8) + v.y) & 0xff) << 8;
}

__device__ inline char2 unpack(unsigned short bits) {
  return make_char2((signed char)bits, (signed char)(bits >> 8));
}

// A char2 is half a word.
__device__ inline char2 add_char2(char2 *p, char2 v) {
  return unpack(update_in_word(reinterpret_cast<unsigned short *>(p),
                               [v](unsigned short old) { return packed_sum(old, v); }));
}

// Wrong: a 4-byte CAS on the 2-byte element. At an odd index it is misaligned. At an even index
// it fails whenever the neighbour is not zero, and the 16-bit exit test takes that for success.
__device__ inline char2 add_char2_wide_cas(char2 *p, char2 v) {
  unsigned short seen = *reinterpret_cast<unsigned short *>(p), expected;
  do {
    expected = seen;
    seen = atomicCAS(reinterpret_cast<unsigned *>(p), unsigned(expected),
                     unsigned(packed_sum(expected, v)));
  } while (seen != expected);
  return unpack(seen);
}

// Leaves without a write once memory holds at least v. A NaN on either side writes nothing.
__device__ inline float max_float(float *p, float v) {
  auto *word = reinterpret_cast<unsigned *>(p);
  unsigned seen = *word;
  while (__uint_as_float(seen) < v) {
    unsigned expected = seen;
    seen = atomicCAS(word, expected, __float_as_uint(v));
    if (seen == expected)
      break;
  }
  return __uint_as_float(seen);
}
