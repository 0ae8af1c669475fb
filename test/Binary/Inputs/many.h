// Atomics of every operation, width and address space, with the result used and unused. Each has a
// kernel to itself, so a scan that misses its opcode loses it.

#include "prelude.h"

#define PASTE(a, b) a##b
#define NAME(n) PASTE(kernel, n)
#define ONE(T, POINTER, STATEMENT)                                                                 \
  KERNEL NAME(__COUNTER__)(T * global, T * *table, T v) {                                          \
    SHARED static T tile[256];                                                                     \
    T *p = POINTER, e = global[1];                                                                 \
    STATEMENT;                                                                                     \
    global[0] = *(volatile T *)tile;                                                               \
  }
#define IN(T, POINTER, CALL) ONE(T, POINTER, CALL) ONE(T, POINTER, global[2] = CALL)
#define ALL(T, CALL)                                                                               \
  IN(T, global + LANE, CALL) IN(T, tile + LANE, CALL) IN(T, LANE & 1 ? tile : table[LANE], CALL)
#define FETCH(T, OP) ALL(T, __scoped_atomic_fetch_##OP(p, v, RELAXED))
#define SWAPS(T)                                                                                   \
  ALL(T, __scoped_atomic_exchange_n(p, v, RELAXED))                                                \
  ALL(T, __scoped_atomic_compare_exchange_n(p, &e, v, false, __ATOMIC_RELAXED, RELAXED))

FETCH(int, add)
FETCH(int, min)
FETCH(int, and)
FETCH(unsigned, max)
FETCH(unsigned, uinc)
FETCH(long, sub)
FETCH(long, xor)
FETCH(short, add)
FETCH(float, add)
FETCH(float, max)
FETCH(double, add)
SWAPS(int)
SWAPS(long)
