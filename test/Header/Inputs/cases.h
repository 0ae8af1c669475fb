// Each operation of list.h as a function that returns the old value. -DOPTIONS=... passes options
// to all of them.

#pragma once
#include "list.h"
#include "types.h"

#ifndef OPTIONS
#define OPTIONS order::relaxed
#endif

namespace call {
using namespace atomcheck;

#define FORWARD(NAME, FUNCTION)                                                                    \
  template <class T> __device__ T NAME##_(T *p, T v, T = {}) { return FUNCTION(p, v, OPTIONS); }
FORWARD(add, fetch_add)
FORWARD(sub, fetch_sub)
FORWARD(min, fetch_min)
FORWARD(max, fetch_max)
FORWARD(xchg, atomcheck::exchange)
FORWARD(band, fetch_and)
FORWARD(bor, fetch_or)
FORWARD(bxor, fetch_xor)
FORWARD(inc, fetch_inc)
FORWARD(dec, fetch_dec)

template <class T> __device__ T cmpxchg_(T *p, T expected, T desired) {
  compare_exchange(p, expected, desired, OPTIONS);
  return expected;
}

// An exchange, since that can be written for any type and does not commute.
template <class T> __device__ T update_(T *p, T v, T = {}) {
  return fetch_update(p, [&](const T &) { return v; }, OPTIONS);
}
} // namespace call
