// Every operation of atomics.h on every type of types.h.
//
// EACH_CASE(X) expands X(class, operation, type). The types of a class get the same instructions.

#pragma once

#define SUMS(X, C, T) X(C, add, T) X(C, sub, T) X(C, min, T) X(C, max, T)
#define NUMBER(X, C, T) SUMS(X, C, T) X(C, xchg, T) X(C, cmpxchg, T) X(C, update, T)
#define BITS(X, C, T) NUMBER(X, C, T) X(C, band, T) X(C, bor, T) X(C, bxor, T)
#define INTEGER(X, C, T) BITS(X, C, T) X(C, inc, T) X(C, dec, T)

// -DWIDE is for targets that can exchange 16 bytes.
#ifdef WIDE
#define SIXTEEN NUMBER
#else
#define SIXTEEN SUMS
#endif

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
  SIXTEEN(X, v4f32, float4) SIXTEEN(X, v2f64, double2)
// clang-format on
