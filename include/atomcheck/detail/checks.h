// Turns each unsupported combination of operation, type and options into one readable error.
#ifndef ATOMCHECK_DETAIL_CHECKS_H
#define ATOMCHECK_DETAIL_CHECKS_H

#include "target.h"

#include <utility>

namespace atomcheck::detail {

template <op O, class T, class = void> constexpr bool has_operator = false;
#define ATOMCHECK_OPERATOR(O, RESULT, SYMBOL)                                                      \
  template <class T>                                                                               \
  constexpr bool has_operator<                                                                     \
      op::O, T, std::void_t<decltype(RESULT(std::declval<T>() SYMBOL std::declval<T>()))>> = true;
ATOMCHECK_OPERATOR(add, T, +)
ATOMCHECK_OPERATOR(sub, T, -)
ATOMCHECK_OPERATOR(min, bool, <)
ATOMCHECK_OPERATOR(max, bool, <)
ATOMCHECK_OPERATOR(bit_and, T, &)
ATOMCHECK_OPERATOR(bit_or, T, |)
ATOMCHECK_OPERATOR(bit_xor, T, ^)
#undef ATOMCHECK_OPERATOR

/// Returns whether the call is supported, so that the caller compiles nothing more if it is not.
template <op O, class T, class... Given> ATOMCHECK_DEVICE constexpr bool check() {
  using Opt = options<Given...>;
  using U = std::remove_cv_t<T>;
  constexpr format F = component_format<U>;
  constexpr bool computes = O != op::exchange && O != op::compare_exchange && O != op::update;
  constexpr bool by_component = computes && is_vector<U>;

  constexpr bool known = Opt::scopes + Opt::orders + Opt::memories == sizeof...(Given);
  static_assert(known, "atomcheck: an option must be one of atomcheck::scope, order or memory");
  constexpr bool single = Opt::scopes <= 1 && Opt::orders <= 1 && Opt::memories <= 1;
  static_assert(single, "atomcheck: give at most one scope, one order and one memory option");
  constexpr bool coherent = !(Opt::system && Opt::coarse_grained);
  static_assert(coherent, "atomcheck: coarse-grained memory is not coherent at system scope");
  constexpr bool offered = target::has_options || (Opt::relaxed && !Opt::block && !Opt::system);
  static_assert(offered, "atomcheck: before sm_70 only device scope and relaxed order exist");

  constexpr bool writable = std::is_same_v<T, U>;
  static_assert(writable, "atomcheck: the pointer must not be to const or volatile");
  constexpr bool copyable = std::is_trivially_copyable_v<U> || F != format::opaque;
  static_assert(copyable, "atomcheck: the type must be trivially copyable");
  constexpr bool same_size = sizeof(typename underlying<U>::type) == sizeof(U);
  static_assert(same_size, "atomcheck: underlying<T>::type must have the size of T");
  constexpr bool fits = by_component || is_one_access<U, target::widest>;
  static_assert(fits, "atomcheck: the type must be 1, 2, 4 or 8 bytes (16 from sm_90 on) and "
                      "aligned to its size; add alignas");

  constexpr bool bitwise = !is_bitwise<O> || !is_float<F>;
  static_assert(bitwise, "atomcheck: and, or and xor are not defined on floating point");
  constexpr bool wraps = !is_wrapping<O> || is_integer<F>;
  static_assert(wraps, "atomcheck: fetch_inc and fetch_dec need an integer type");
  constexpr bool defined = !computes || is_wrapping<O> || F != format::opaque || has_operator<O, U>;
  static_assert(defined, "atomcheck: the type has no operator for this; define one, specialise "
                         "atomcheck::underlying, or use fetch_update");

  return known && single && coherent && offered && writable && copyable && same_size && fits &&
         bitwise && wraps && defined;
}

} // namespace atomcheck::detail

#endif // ATOMCHECK_DETAIL_CHECKS_H
