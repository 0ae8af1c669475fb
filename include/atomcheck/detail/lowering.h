// Chooses the form of each operation: an instruction where the target has one that is right, a
// cheaper equivalent where there is one, and the CAS loop otherwise.
#ifndef ATOMCHECK_DETAIL_LOWERING_H
#define ATOMCHECK_DETAIL_LOWERING_H

#include "arithmetic.h"
#include "atomcheck_marks.h"
#include "cas_loop.h"

namespace atomcheck::detail {

/// Returns `inside(p)` if \p p lies in \p S, else `outside(p)`. Both are generic lambdas, so that a
/// form which the target lacks is never compiled.
template <space S, class T, class Inside, class Outside>
ATOMCHECK_DEVICE auto by_space(T *p, [[maybe_unused]] Inside inside,
                               [[maybe_unused]] Outside outside) {
  if constexpr (S == space::all)
    return inside(p);
  else if constexpr (S == space::none)
    return outside(p);
  else
    return target::is_in<S>(p) ? inside(p) : outside(p);
}

/// Float min and max by integer instructions; `replaces` says why they agree. The loop is for a NaN
/// that the instruction has left in memory, so it is marked as rare, and fails no gate of
/// `inspect`.
template <op O, format F, class Opt, class Bits>
ATOMCHECK_DEVICE Bits min_max_as_integer(Bits *p, Bits v) {
  if constexpr (!Opt::releases) {
    Bits seen = target::load<Opt>(p);
    if (!replaces<O, F>(seen, v))
      return seen;
  }
  if (!Opt::releases || !is_nan<F>(v)) {
    Bits old = v >= sign_bit<Bits> ? target::native<reverse<O>, format::uint, Opt>(p, v)
                                   : target::native<O, format::sint, Opt>(p, v);
    if (!is_extreme_nan<O, F>(old))
      return old;
  }
  return atomcheck_mark_rare_path([&]() ATOMCHECK_INLINED {
    return replace_if<Opt>(p, [&](Bits old) { return replaces<O, F>(old, v); }, v);
  });
}

/// The operation on each \p Part of \p Bits, read as format \p F, as one atomic access.
template <op O, format F, class Part, class Opt, class Bits>
ATOMCHECK_DEVICE Bits fetch_bits(Bits *p, Bits v) {
  [[maybe_unused]] auto loop = [&](auto *q) {
    [[maybe_unused]] auto step = [&](Bits old) { return apply<O, F, Part>(old, v); };
    if constexpr (!is_min_max<O>)
      return update<Opt, on_loss::team_up>(q, step);
    else if constexpr (sizeof(Part) < sizeof(Bits))
      return update<Opt, on_loss::retry>(q, step);
    else
      return replace_if<Opt>(q, [&](Bits old) { return replaces<O, F>(old, v); }, v);
  };
  constexpr bool narrow = sizeof(Part) < 4;
  if constexpr (narrow && is_bitwise<O>) {
    field<Bits> at(p);
    u32 operand = at.set(O == op::bit_and ? ~0u : 0u, v);
    return at.get(fetch_bits<O, F, u32, Opt>(at.word, operand));
  } else if constexpr (narrow && O == op::exchange) {
    field<Bits> at(p);
    store_fields step = {at.set(0, Bits(-1)), at.set(0, v)};
    return at.get(cas_loop<Opt, on_loss::team_up>(at.word, step));
  } else if constexpr (narrow && O == op::add && !is_float<F>) {
    field<Bits> at(p);
    return at.get(cas_loop<Opt, on_loss::team_up>(at.word, add_fields<Part>{at.set(0, v)}));
  } else if constexpr (narrow && O != op::add) {
    return loop(p);
  } else if constexpr (is_min_max<O> && is_float<F>) {
    auto as_integer = [&](auto *q) { return min_max_as_integer<O, F, Opt>(q, v); };
    return by_space<target::native_in<O, F, Bits, Opt>()>(p, as_integer, loop);
  } else {
    auto native = [&](auto *q) { return target::native<O, F, Opt>(q, v); };
    return by_space<target::native_in<O, F, Bits, Opt>()>(p, native, loop);
  }
}

template <class Opt, class T, class Function>
ATOMCHECK_DEVICE T update_value(T *p, Function function) {
  using Bits = bits_t<T>;
  auto step = [&](Bits old) { return bit_cast<Bits, T>(function(bit_cast<T>(old))); };
  return bit_cast<T>(update<Opt, on_loss::team_up>(reinterpret_cast<Bits *>(p), step));
}

template <op O, class Opt, class T> ATOMCHECK_DEVICE T fetch(T *p, const T &v);

template <op O, class Opt, class T> ATOMCHECK_DEVICE T fetch_by_component(T *p, const T &v) {
  using Component = component_t<T>;
  auto parts = bit_cast<parts_t<T>>(v);
#pragma unroll
  for (int i = 0; i < shape<T>::size; ++i)
    parts.at[i] = bit_cast<bits_t<Component>>(
        fetch<O, Opt>(reinterpret_cast<Component *>(p) + i, bit_cast<Component>(parts.at[i])));
  return bit_cast<T>(parts);
}

template <op O, class Opt, class T> ATOMCHECK_DEVICE T fetch(T *p, const T &v) {
  using Bits = bits_t<T>;
  constexpr format F = component_format<T>;
  constexpr bool blind = O == op::exchange || is_bitwise<O>;
  // Only min and max tell signed from unsigned, and only arithmetic tells the components apart.
  constexpr format As = blind || (is_integer<F> && !is_min_max<O>) ? format::uint : F;
  using Part = std::conditional_t<blind, Bits, bits_t<component_t<T>>>;
  [[maybe_unused]] auto *bits = reinterpret_cast<Bits *>(p);

  if constexpr (F == format::opaque && O != op::exchange) {
    return update_value<Opt>(p, [&](const T &old) { return apply_operator<O>(old, v); });
  } else if constexpr (F == format::boolean && O == op::exchange && !is_vector<T>) {
    return bit_cast<bool>(v) ? fetch<op::bit_or, Opt>(p, v) : fetch<op::bit_and, Opt>(p, v);
  } else if constexpr (F == format::boolean && !blind) {
    constexpr op logical = O == op::sub ? op::bit_xor : O == op::min ? op::bit_and : op::bit_or;
    return fetch<logical, Opt>(p, v);
  } else if constexpr (O == op::sub) {
    return fetch<op::add, Opt>(p, negate(v));
  } else if constexpr (O == op::exchange || !is_vector<T> || is_one_access<T, 4>) {
    return bit_cast<T>(fetch_bits<O, As, Part, Opt>(bits, bit_cast<Bits>(v)));
  } else if constexpr (O == op::add && F == format::f32 && is_one_access<T, 16>) {
    auto vector = [&](auto *q) {
      return bit_cast<T>(target::native<O, F, Opt>(q, bit_cast<Bits>(v)));
    };
    auto each = [&](auto *) { return fetch_by_component<O, Opt>(p, v); };
    return by_space<target::native_in<O, F, Bits, Opt>()>(bits, vector, each);
  } else {
    return fetch_by_component<O, Opt>(p, v);
  }
}

template <class Opt, class T> ATOMCHECK_DEVICE bool swap_if_equal(T *p, T &expected, T desired) {
  using Bits = bits_t<T>;
  auto *bits = reinterpret_cast<Bits *>(p);
  Bits wanted = bit_cast<Bits>(expected), next = bit_cast<Bits>(desired);
  auto native = [&](auto *q) { return target::cas<Opt>(q, wanted, next); };
  auto loop = [&](auto *q) {
    auto matches = [&](Bits old) { return old == wanted; };
    return replace_if<Opt, on_loss::retry_apart>(q, matches, next);
  };
  constexpr space where = sizeof(Bits) >= 4
                              ? space::all
                              : target::native_in<op::compare_exchange, format::uint, Bits, Opt>();
  Bits found = by_space<where>(bits, native, loop);
  expected = bit_cast<T>(found);
  return found == wanted;
}

template <class Opt, class T>
ATOMCHECK_DEVICE void add_to_element(T *array, [[maybe_unused]] std::size_t length,
                                     std::size_t index, const T &v) {
  constexpr format F = format_v<T>;
  constexpr space packed =
      is_narrow_float<F> ? target::native_in<op::add, F, u32, Opt>() : space::none;
  if constexpr (packed == space::none) {
    fetch<op::add, Opt>(array + index, v);
  } else {
    // NVIDIA has a single add, which is a loop in ptxas. In shared memory so is the packed one, and
    // the single is quicker unless contended. It also keeps compute-sanitizer inside the array.
    constexpr bool has_single = target::native_in<op::add, F, u16, Opt>() != space::none;
    constexpr space where = has_single ? space::global : packed;
    auto *element = reinterpret_cast<u16 *>(array + index);
    field<u16> at(element);
    // Below zero the neighbour's index wraps to the largest there is.
    bool paired = (at.shift ? index - 1 : index + 1) < length;
    auto add_alone = [&]() ATOMCHECK_INLINED {
      if constexpr (has_single)
        target::native<op::add, F, Opt>(element, bit_cast<u16>(v));
      else
        fetch<op::add, Opt>(array + index, v);
    };
    if (where != space::all && !target::is_in<where>(element))
      add_alone(); // In this address space it is the usual case.
    else if (paired)
      // x + -0.0 is x for every x, zeros of both signs included.
      target::native<op::add, F, Opt>(at.word, at.set(0x80008000, bit_cast<u16>(v)));
    else
      atomcheck_mark_rare_path(add_alone);
  }
}

} // namespace atomcheck::detail

#endif // ATOMCHECK_DETAIL_LOWERING_H
