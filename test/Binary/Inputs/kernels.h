// One kernel for each verdict that a binary can show. With -DOLD, `count` is a loop.

#include "prelude.h"

DEVICE inline void add(int *p, int v) {
#ifdef OLD
  int seen = *p;
  while (!__scoped_atomic_compare_exchange_n(p, &seen, seen + v, false, __ATOMIC_RELAXED, RELAXED))
    ;
#else
  __scoped_atomic_fetch_add(p, v, RELAXED);
#endif
}

KERNEL count(int *p, int *q) {
  add(p + LANE, 1);
  add(q + LANE, 2);
}

KERNEL retry(int *p) { __scoped_atomic_fetch_nand(p + LANE, 5, RELAXED); }

KERNEL once(int *p, int expected) {
  __scoped_atomic_compare_exchange_n(p + LANE, &expected, 1, false, __ATOMIC_RELAXED, RELAXED);
}

KERNEL plain(int *p) { __scoped_atomic_store_n(p + LANE, 1, RELAXED); }
