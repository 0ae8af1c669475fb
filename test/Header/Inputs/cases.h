// Every operation of atomics.h on every type, through functions that return the
// old value. -DOPTIONS=... passes options to each.
//
// EACH_CASE(X) expands X(class, operation, type). The types of a class get the same instructions.

#pragma once
#include "types.h"

#ifndef OPTIONS
#define OPTIONS order::relaxed
#endif

#define ORDERED(X, C, T) X(C, add, T) X(C, sub, T) X(C, min, T) X(C, max, T) X(C, xchg, T)
#define NUMBER(X, C, T) ORDERED(X, C, T) X(C, cmpxchg, T) X(C, update, T)
#define BITS(X, C, T) NUMBER(X, C, T) X(C, band, T) X(C, bor, T) X(C, bxor, T)
#define INTEGER(X, C, T) BITS(X, C, T) X(C, inc, T) X(C, dec, T)

// clang-format off
#define EACH_CASE(X) \
  BITS(X, bool, bool) \
  INTEGER(X, i8, char) INTEGER(X, i8, schar) INTEGER(X, i8, uchar) INTEGER(X, i8, Flags) \
  INTEGER(X, i16, short) INTEGER(X, i16, ushort) \
  INTEGER(X, s32, int) INTEGER(X, s32, Level) INTEGER(X, s32, Date) INTEGER(X, u32, unsigned) \
  INTEGER(X, s64, long) INTEGER(X, s64, llong) INTEGER(X, s64, Timestamp) \
  INTEGER(X, u64, ulong) INTEGER(X, u64, ullong) \
  NUMBER(X, f16, __half) NUMBER(X, bf16, bfloat16) NUMBER(X, f32, float) NUMBER(X, f64, double) \
  NUMBER(X, own, Money) \
  INTEGER(X, v2i8, char2) INTEGER(X, v2i16, short2) INTEGER(X, v2s32, int2) \
  NUMBER(X, v2f16, __half2) NUMBER(X, v2bf16, bfloat162) NUMBER(X, v2f32, float2) \
  ORDERED(X, v4f32, float4) ORDERED(X, v2f64, double2)
// clang-format on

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
