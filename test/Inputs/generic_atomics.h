// Add, min and max for every integer column type of a data frame library, built from the
// vendor's 32- and 64-bit atomics. Each function returns the old value.

#pragma once
#include "vendor.h"

// Updates a 1- or 2-byte element by CAS on the aligned word around it, keeping its neighbours.
template <class T, class Update> __device__ T update_in_word(T *p, Update update) {
  constexpr unsigned ones = (1u << 8 * sizeof(T)) - 1;
  unsigned offset = reinterpret_cast<unsigned long long>(p) & 3, shift = 8 * offset;
  auto *word = reinterpret_cast<unsigned *>(reinterpret_cast<char *>(p) - offset);
  unsigned seen = *word, expected;
  do {
    expected = seen;
    T next = update(T(expected >> shift & ones));
    seen = atomicCAS(word, expected, (expected & ~(ones << shift)) | (next & ones) << shift);
  } while (seen != expected);
  return T(seen >> shift & ones);
}

template <class T> __device__ T generic_add(T *p, T v) {
  if constexpr (sizeof(T) < 4) {
    return update_in_word(p, [v](T old) { return T(old + v); });
  } else if constexpr (sizeof(T) == 8) {
    // CUDA has no signed 64-bit add; in two's complement the unsigned one gives the same bits.
    return T(atomicAdd(reinterpret_cast<unsigned long long *>(p), (unsigned long long)v));
  } else {
    return atomicAdd(p, v);
  }
}

template <class T> __device__ T generic_min(T *p, T v) {
  if constexpr (sizeof(T) < 4)
    return update_in_word(p, [v](T old) { return v < old ? v : old; });
  else
    return atomicMin(p, v);
}

template <class T> __device__ T generic_max(T *p, T v) {
  if constexpr (sizeof(T) < 4)
    return update_in_word(p, [v](T old) { return v > old ? v : old; });
  else
    return atomicMax(p, v);
}

// A wrapper such as a duration or a timestamp goes through the type that it wraps.
template <class Rep> struct Duration {
  Rep ticks;
};

template <class Rep> __device__ Duration<Rep> generic_add(Duration<Rep> *p, Duration<Rep> v) {
  return {generic_add(&p->ticks, v.ticks)};
}

template <class Rep> __device__ Duration<Rep> generic_min(Duration<Rep> *p, Duration<Rep> v) {
  return {generic_min(&p->ticks, v.ticks)};
}

template <class Rep> __device__ Duration<Rep> generic_max(Duration<Rep> *p, Duration<Rep> v) {
  return {generic_max(&p->ticks, v.ticks)};
}
