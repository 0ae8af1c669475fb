// What each operation computes, on bits. Float min and max compare integers, so that neither the
// target nor a fast-math flag can change their rule.
#ifndef ATOMCHECK_DETAIL_ARITHMETIC_H
#define ATOMCHECK_DETAIL_ARITHMETIC_H

#include "target.h"

namespace atomcheck::detail {

template <class Bits> constexpr Bits sign_bit = Bits(Bits(1) << (8 * sizeof(Bits) - 1));

template <format F>
constexpr u64 infinity = F == format::f16    ? 0x7c00
                         : F == format::bf16 ? 0x7f80
                         : F == format::f32  ? 0x7f800000
                                             : 0x7ff0000000000000;

template <format F, class Bits> ATOMCHECK_DEVICE bool is_nan(Bits x) {
  return Bits(x & ~sign_bit<Bits>) > Bits(infinity<F>);
}

/// Whether the float \p x is a NaN of the sign that, as an integer, sorts beyond every number.
template <op O, format F, class Bits> ATOMCHECK_DEVICE bool is_extreme_nan(Bits x) {
  using Signed = std::make_signed_t<Bits>;
  return O == op::min ? x > Bits(sign_bit<Bits> | infinity<F>) : Signed(x) > Signed(infinity<F>);
}

// Comparing doubles as such takes half the instructions, and nvcc has no flag that changes it.
#ifdef __NVCC__
constexpr bool compares_doubles = true;
#else
constexpr bool compares_doubles = false;
#endif

template <op O> constexpr op reverse = O == op::min ? op::max : op::min;

/// Whether min or max replaces \p old by \p v. Against a float with the sign bit clear, others sort
/// as signed integers do; against one with it set, in reverse as unsigned ones.
template <op O, format F, class Bits> ATOMCHECK_DEVICE bool replaces(Bits old, Bits v) {
  if constexpr (F == format::f64 && compares_doubles) {
    double a = bit_cast<double>(old), b = bit_cast<double>(v);
    bool signs = (O == op::min ? v > old : old > v) && a == b; // Only the zeros can differ so.
    return (!(O == op::min ? a <= b : a >= b) && b == b) || signs;
  } else if constexpr (is_float<F>) {
    bool better = v >= sign_bit<Bits> ? replaces<reverse<O>, format::uint>(old, v)
                                      : replaces<O, format::sint>(old, v);
    bool stuck = is_extreme_nan<O, F>(old), number = !is_nan<F>(v);
    return (better | stuck) & number; // With no branch: in shared memory each instruction shows.
  } else {
    using V = std::conditional_t<F == format::sint, std::make_signed_t<Bits>, Bits>;
    return O == op::min ? V(v) < V(old) : V(old) < V(v);
  }
}

/// The operation by the operators of \p T itself.
template <op O, class T> ATOMCHECK_DEVICE T apply_operator(const T &old, const T &v) {
  if constexpr (O == op::add)
    return T(old + v);
  else if constexpr (O == op::sub)
    return T(old - v);
  else if constexpr (O == op::min)
    return v < old ? v : old;
  else if constexpr (O == op::max)
    return old < v ? v : old;
  else if constexpr (O == op::bit_and)
    return T(old & v);
  else if constexpr (O == op::bit_or)
    return T(old | v);
  else
    return T(old ^ v);
}

/// The operation on each \p Part of \p Bits, read as format \p F. A subtraction has already become
/// an addition.
template <op O, format F, class Part, class Bits> ATOMCHECK_DEVICE Bits apply(Bits old, Bits v) {
  if constexpr (O == op::exchange) {
    return v;
  } else if constexpr (sizeof(Part) < sizeof(Bits)) {
    Bits result = 0;
    for (u32 shift = 0; shift < 8 * sizeof(Bits); shift += 8 * sizeof(Part))
      result |= Bits(apply<O, F, Part>(Part(old >> shift), Part(v >> shift))) << shift;
    return result;
  } else if constexpr (is_min_max<O>) {
    return replaces<O, F>(old, v) ? v : old;
  } else if constexpr (O == op::inc) {
    return old >= v ? 0 : old + 1;
  } else if constexpr (O == op::dec) {
    return old == 0 || old > v ? v : old - 1;
  } else if constexpr (is_narrow_float<F>) {
    return target::add_narrow<F>(old, v);
  } else if constexpr (is_float<F>) {
    return bit_cast<Bits>(bit_cast<number_t<F, Bits>>(old) + bit_cast<number_t<F, Bits>>(v));
  } else {
    return apply_operator<O>(old, v);
  }
}

/// Negates each component, so that subtraction needs no instruction or loop of its own.
template <class T> ATOMCHECK_DEVICE T negate(const T &v) {
  using Part = bits_t<component_t<T>>;
  auto parts = bit_cast<parts_t<T>>(v);
  for (Part &part : parts.at)
    part = is_float<component_format<T>> ? Part(part ^ sign_bit<Part>) : Part(0 - part);
  return bit_cast<T>(parts);
}

} // namespace atomcheck::detail

#endif // ATOMCHECK_DETAIL_ARITHMETIC_H
