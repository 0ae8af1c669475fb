// 8- and 16-bit values inside their aligned 32-bit word, the narrowest that the hardware updates.
#ifndef ATOMCHECK_DETAIL_FIELD_H
#define ATOMCHECK_DETAIL_FIELD_H

#include "types.h"

namespace atomcheck::detail {

/// The place of a value in its aligned 32-bit word.
template <class Bits> struct field {
  ATOMCHECK_DEVICE explicit field(Bits *p) {
    u32 offset = reinterpret_cast<std::uintptr_t>(p) & (4 - sizeof(Bits));
    // Pointer arithmetic, unlike a mask on an integer, keeps the address space known.
    word = reinterpret_cast<u32 *>(reinterpret_cast<char *>(p) - offset);
    shift = 8 * offset;
  }

  ATOMCHECK_DEVICE Bits get(u32 whole) const { return Bits(whole >> shift); }
  ATOMCHECK_DEVICE u32 set(u32 whole, Bits v) const {
    return (whole & ~(u32(Bits(-1)) << shift)) | u32(v) << shift;
  }

  u32 *word;
  u32 shift;
};

// Two steps on a word that compose: `a.then(b)` does what a and then b would, so a team can merge
// its steps once rather than on every try. A value-initialised one changes nothing.

/// Adds to each \p Part of the word, with no carry from one into the next.
template <class Part> struct add_fields {
  ATOMCHECK_DEVICE u32 operator()(u32 word) const {
    constexpr u32 tops = sizeof(Part) == 1 ? 0x80808080 : 0x80008000;
    return ((word & ~tops) + (addend & ~tops)) ^ ((word ^ addend) & tops);
  }
  ATOMCHECK_DEVICE add_fields then(add_fields next) const { return {next(addend)}; }

  u32 addend;
};

/// Overwrites the bits of the word that are set in `mask`.
struct store_fields {
  ATOMCHECK_DEVICE u32 operator()(u32 word) const { return (word & ~mask) | value; }
  ATOMCHECK_DEVICE store_fields then(store_fields next) const {
    return {mask | next.mask, next(value)};
  }

  u32 mask, value;
};

/// Does `store` if `wanted(word)` holds.
template <class Test, class Store> struct store_if {
  template <class Word> ATOMCHECK_DEVICE Word operator()(Word word) const {
    return wanted(word) ? store(word) : word;
  }

  Test wanted;
  Store store;
};

/// Whether `step` leaves \p word as it is. Two kinds of step have a cheaper answer.
template <class Step, class Word> ATOMCHECK_DEVICE bool is_idle(Step &step, Word word) {
  return step(word) == word;
}
template <class Test, class Store, class Word>
ATOMCHECK_DEVICE bool is_idle(store_if<Test, Store> &step, Word word) {
  return !step.wanted(word);
}
template <class Part> ATOMCHECK_DEVICE bool is_idle(add_fields<Part> &, u32) { return false; }

template <class Step, class = void> constexpr bool composes = false;
template <class Step> constexpr bool composes<Step, std::void_t<decltype(&Step::then)>> = true;

} // namespace atomcheck::detail

#endif // ATOMCHECK_DETAIL_FIELD_H
