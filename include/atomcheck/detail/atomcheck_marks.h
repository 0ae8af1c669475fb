// Marks that tell `atomcheck inspect` what a piece of atomics.h is for.
//
// A mark only calls its argument, so it leaves no code. It does leave its name in the line tables,
// as an inlined frame of each instruction inside it. For `fetch_max` on a float that is
//
//   atomcheck_mark_call<4, 2, 32, 1, (lambda)>
//
// The tool reads these names and numbers from any project's copy of the header, so they must not
// change.
#ifndef ATOMCHECK_DETAIL_ATOMCHECK_MARKS_H
#define ATOMCHECK_DETAIL_ATOMCHECK_MARKS_H

#include "types.h"

namespace atomcheck::detail {

/// Surrounds the whole of one public operation on \p Lanes elements of \p Bits bits each.
/// \p Operation is one of mark::operation, and \p Element one of mark::element.
template <int Operation, int Element, int Bits, int Lanes, class F>
ATOMCHECK_DEVICE auto atomcheck_mark_call(F body) {
  return body();
}

/// Surrounds a CAS loop that is kept only for a rare case, beside a native instruction.
template <class F> ATOMCHECK_DEVICE auto atomcheck_mark_rare_path(F body) { return body(); }

namespace mark {

enum operation {
  add = 1,
  sub = 2,
  min = 3,
  max = 4,
  bit_and = 5,
  bit_or = 6,
  bit_xor = 7,
  exchange = 8,
  fetch_update = 9,
  scatter_add = 10,
  inc = 11,
  dec = 12
};

enum element { signed_integer = 0, unsigned_integer = 1, floating = 2, bfloat = 3, other = 4 };

/// An enum counts as its underlying type, `bool` as unsigned, and a wrapper as `other`.
template <class T> ATOMCHECK_DEVICE constexpr element element_of() {
  if constexpr (std::is_enum_v<T>)
    return element_of<std::underlying_type_t<T>>();
  else if constexpr (std::is_integral_v<T>)
    return std::is_signed_v<T> ? signed_integer : unsigned_integer;
  else if constexpr (is_half<T> || is_one_of<T, float, double>)
    return floating;
  else
    return is_bfloat<T> ? bfloat : other;
}

/// Runs \p body under the mark for \p Operation on a \p T.
template <operation Operation, class T, class F> ATOMCHECK_DEVICE auto call(F body) {
  using Component = component_t<T>;
  constexpr int kind = element_of<Component>(), bits = 8 * sizeof(Component);
  return atomcheck_mark_call<Operation, kind, bits, shape<T>::size>(body);
}

} // namespace mark
} // namespace atomcheck::detail

#endif // ATOMCHECK_DETAIL_ATOMCHECK_MARKS_H
