// Portable device atomics for Clang HIP, Clang CUDA and nvcc (C++17, header only).
//
//   atomcheck::fetch_add(&bins[i], weight);
//   atomcheck::fetch_max(&peak, x, atomcheck::scope::system, atomcheck::order::acq_rel);
//
// Each function takes a pointer into global or shared memory and, after its operands, any of a
// scope, an order and a memory option (detail/options.h). The default is device scope and relaxed
// order on any memory. docs/header.md has the types, the rules and what each call becomes.
#ifndef ATOMCHECK_ATOMICS_H
#define ATOMCHECK_ATOMICS_H

#if !defined(__HIP__) && !defined(__CUDA__) && !defined(__CUDACC__)
#error "atomcheck/atomics.h is device code: compile this file as HIP or CUDA"
#elif __cplusplus < 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#error "atomcheck/atomics.h needs C++17 or later"
#else

#include "detail/atomcheck_marks.h"
#include "detail/checks.h"
#include "detail/lowering.h"

namespace atomcheck {
namespace detail {

template <op O, mark::operation Mark, class... Given, class T>
ATOMCHECK_DEVICE operand_t<T> checked_fetch(T *p, const operand_t<T> &v) {
  if constexpr (check<O, T, Given...>())
    return mark::call<Mark, T>([&]()
                                   ATOMCHECK_INLINED { return fetch<O, options<Given...>>(p, v); });
  else
    return v;
}

} // namespace detail

/// Adds \p v and returns the old value. Integers wrap; on `bool` it is a logical or.
template <class T, class... Options>
ATOMCHECK_DEVICE T fetch_add(T *p, detail::operand_t<T> v, Options...) {
  return detail::checked_fetch<detail::op::add, detail::mark::add, Options...>(p, v);
}

/// Subtracts \p v and returns the old value. Integers wrap; on `bool` it is an exclusive or.
template <class T, class... Options>
ATOMCHECK_DEVICE T fetch_sub(T *p, detail::operand_t<T> v, Options...) {
  return detail::checked_fetch<detail::op::sub, detail::mark::sub, Options...>(p, v);
}

/// Keeps the smaller value and returns the old one. Floating point follows IEEE 754's
/// minimumNumber: a NaN loses to any number, and -0 is less than +0.
template <class T, class... Options>
ATOMCHECK_DEVICE T fetch_min(T *p, detail::operand_t<T> v, Options...) {
  return detail::checked_fetch<detail::op::min, detail::mark::min, Options...>(p, v);
}

/// Keeps the larger value and returns the old one. Floating point follows IEEE 754's
/// maximumNumber: a NaN loses to any number, and +0 is greater than -0.
template <class T, class... Options>
ATOMCHECK_DEVICE T fetch_max(T *p, detail::operand_t<T> v, Options...) {
  return detail::checked_fetch<detail::op::max, detail::mark::max, Options...>(p, v);
}

/// Stores `old & v` and returns the old value.
template <class T, class... Options>
ATOMCHECK_DEVICE T fetch_and(T *p, detail::operand_t<T> v, Options...) {
  return detail::checked_fetch<detail::op::bit_and, detail::mark::bit_and, Options...>(p, v);
}

/// Stores `old | v` and returns the old value.
template <class T, class... Options>
ATOMCHECK_DEVICE T fetch_or(T *p, detail::operand_t<T> v, Options...) {
  return detail::checked_fetch<detail::op::bit_or, detail::mark::bit_or, Options...>(p, v);
}

/// Stores `old ^ v` and returns the old value.
template <class T, class... Options>
ATOMCHECK_DEVICE T fetch_xor(T *p, detail::operand_t<T> v, Options...) {
  return detail::checked_fetch<detail::op::bit_xor, detail::mark::bit_xor, Options...>(p, v);
}

/// Stores `old >= limit ? 0 : old + 1`, compared as unsigned, and returns the old value.
template <class T, class... Options>
ATOMCHECK_DEVICE T fetch_inc(T *p, detail::operand_t<T> limit, Options...) {
  return detail::checked_fetch<detail::op::inc, detail::mark::inc, Options...>(p, limit);
}

/// Stores `old == 0 || old > limit ? limit : old - 1`, compared as unsigned, and returns the old
/// value.
template <class T, class... Options>
ATOMCHECK_DEVICE T fetch_dec(T *p, detail::operand_t<T> limit, Options...) {
  return detail::checked_fetch<detail::op::dec, detail::mark::dec, Options...>(p, limit);
}

/// Stores \p v and returns the old value. A vector is exchanged as a whole.
template <class T, class... Options>
ATOMCHECK_DEVICE T exchange(T *p, detail::operand_t<T> v, Options...) {
  return detail::checked_fetch<detail::op::exchange, detail::mark::exchange, Options...>(p, v);
}

/// Stores \p desired and returns true if `*p` has the bits of \p expected; otherwise copies `*p`
/// to \p expected and returns false. It never fails spuriously.
// It has no mark, since a loop around it is the caller's own.
template <class T, class... Options>
ATOMCHECK_DEVICE bool compare_exchange(T *p, detail::operand_t<T> &expected,
                                       detail::operand_t<T> desired, Options...) {
  if constexpr (detail::check<detail::op::compare_exchange, T, Options...>())
    return detail::swap_if_equal<detail::options<Options...>>(p, expected, desired);
  else
    return false;
}

/// Stores `function(old)` and returns the old value. \p function may be called many times, also on
/// values that are never stored, so it must have no side effects.
template <class T, class Function, class... Options>
ATOMCHECK_DEVICE T fetch_update(T *p, Function function, Options...) {
  if constexpr (detail::check<detail::op::update, T, Options...>())
    return detail::mark::call<detail::mark::fetch_update, T>([&]() ATOMCHECK_INLINED {
      return detail::update_value<detail::options<Options...>>(p, function);
    });
  else
    return *p;
}

/// Adds \p v to `array[index]`, where `index < length`. For half and bfloat16 this is one packed
/// instruction where fetch_add is a loop. That instruction adds -0.0 to a neighbour inside the
/// array, which changes no number but may change the bits of a NaN.
template <class T, class... Options>
ATOMCHECK_DEVICE void scatter_add(T *array, std::size_t length, std::size_t index,
                                  detail::operand_t<T> v, Options...) {
  if constexpr (detail::check<detail::op::add, T, Options...>())
    detail::mark::call<detail::mark::scatter_add, T>([&]() ATOMCHECK_INLINED {
      detail::add_to_element<detail::options<Options...>>(array, length, index, v);
    });
}

} // namespace atomcheck

#endif
#endif // ATOMCHECK_ATOMICS_H
