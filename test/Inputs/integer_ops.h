// Every integer read-modify-write that GPUs have an instruction for. Each takes the result of the
// one before, which keeps them all in this order.

#pragma once
#include "freestanding.h"

template <class Signed> DEVICE Signed every_integer_op(Signed *p, Signed v) {
  using Unsigned = __make_unsigned(Signed);
  v = __scoped_atomic_fetch_add(p, v, RELAXED_DEVICE);
  v = __scoped_atomic_fetch_sub(p, v, RELAXED_DEVICE);
  v = __scoped_atomic_fetch_and(p, v, RELAXED_DEVICE);
  v = __scoped_atomic_fetch_or(p, v, RELAXED_DEVICE);
  v = __scoped_atomic_fetch_xor(p, v, RELAXED_DEVICE);
  v = __scoped_atomic_fetch_min(p, v, RELAXED_DEVICE);
  v = __scoped_atomic_fetch_max(p, v, RELAXED_DEVICE);
  v = __scoped_atomic_fetch_min((Unsigned *)p, Unsigned(v), RELAXED_DEVICE);
  v = __scoped_atomic_fetch_max((Unsigned *)p, Unsigned(v), RELAXED_DEVICE);
  return __scoped_atomic_exchange_n(p, v, RELAXED_DEVICE);
}
