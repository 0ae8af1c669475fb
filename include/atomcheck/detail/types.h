// Sorts the caller's type into a format and a width, so that everything below works on bits.
#ifndef ATOMCHECK_DETAIL_TYPES_H
#define ATOMCHECK_DETAIL_TYPES_H

#include "options.h"

#include <cstddef>
#include <cstdint>

// Declared only, so that the vendors' headers may come before this one, after it or not at all.
// NOLINTBEGIN(bugprone-reserved-identifier)
struct __half;
struct __nv_bfloat16;
struct __hip_bfloat16;
struct hip_bfloat16;
// NOLINTEND(bugprone-reserved-identifier)

namespace atomcheck {

/// Names the arithmetic type that a wrapper holds as its only member. A wrapper with a `rep` of its
/// own size, such as a std::chrono duration or time point, needs no specialisation.
template <class T, class = void> struct underlying {
  using type = T;
};

namespace detail {

using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned;
using u64 = unsigned long long;

struct alignas(16) u128 {
  u64 low, high;
  ATOMCHECK_DEVICE bool operator==(const u128 &other) const {
    return low == other.low && high == other.high;
  }
};

template <class T, std::size_t Size> struct array {
  T at[Size];
};

template <class T>
using bits_t = std::conditional_t<
    sizeof(T) <= 2, std::conditional_t<sizeof(T) == 1, u8, u16>,
    std::conditional_t<sizeof(T) <= 8, std::conditional_t<sizeof(T) == 4, u32, u64>, u128>>;

/// Keeps an operand out of deduction, so that `fetch_add(short_pointer, 1)` converts the 1.
template <class T> using operand_t = typename std::remove_cv<T>::type;

/// __builtin_bit_cast refuses CUDA's __half2, which has a copy constructor.
template <class To, class From> ATOMCHECK_DEVICE To bit_cast(const From &from) {
  static_assert(sizeof(To) == sizeof(From));
  alignas(To) unsigned char bytes[sizeof(To)];
  __builtin_memcpy(bytes, static_cast<const void *>(&from), sizeof(To));
  return *reinterpret_cast<To *>(bytes);
}

/// How bits are read. `opaque` is a type that brings its own operators, if any.
enum class format { boolean, sint, uint, f16, bf16, f32, f64, opaque };

template <format F> constexpr bool is_integer = F == format::sint || F == format::uint;
template <format F> constexpr bool is_narrow_float = F == format::f16 || F == format::bf16;
template <format F>
constexpr bool is_float = is_narrow_float<F> || F == format::f32 || F == format::f64;

#if defined(__clang__) && !defined(__NVCC__)
template <class T> constexpr bool is_half = is_one_of<T, ::__half, _Float16>;
template <class T>
constexpr bool is_bfloat = is_one_of<T, ::__nv_bfloat16, ::__hip_bfloat16, ::hip_bfloat16, __bf16>;
#else
template <class T> constexpr bool is_half = is_one_of<T, ::__half>;
template <class T> constexpr bool is_bfloat = is_one_of<T, ::__nv_bfloat16>;
#endif

template <class T, class = void> struct format_of {
  static constexpr format value = std::is_same_v<T, bool>     ? format::boolean
                                  : std::is_same_v<T, float>  ? format::f32
                                  : std::is_same_v<T, double> ? format::f64
                                  : is_half<T>                ? format::f16
                                  : is_bfloat<T>              ? format::bf16
                                  : !std::is_integral_v<T>    ? format::opaque
                                  : sizeof(T) > 8             ? format::opaque
                                  : std::is_signed_v<T>       ? format::sint
                                                              : format::uint;
};
template <class T>
struct format_of<T, std::enable_if_t<!std::is_same_v<T, typename underlying<T>::type>>>
    : format_of<typename underlying<T>::type> {};

/// What the wrapper \p T holds when the caller has not said.
template <class T, class = void> struct held {
  using type = T;
};
template <class T> struct held<T, std::enable_if_t<std::is_enum_v<T>>> {
  using type = std::underlying_type_t<T>;
};
template <class T> struct held<T, std::enable_if_t<sizeof(typename T::rep) == sizeof(T)>> {
  using type = typename T::rep;
};

template <class T>
constexpr format format_v =
    format_of<T>::value != format::opaque ? format_of<T>::value
                                          : format_of<typename held<T>::type>::value;

// A vector is known by its shape, since each vendor spells the types differently: members x and y,
// perhaps z and w, all of one arithmetic type, and nothing else.
template <class T, class = void> constexpr int has_y = 0;
template <class T, class = void> constexpr int has_z = 0;
template <class T, class = void> constexpr int has_w = 0;
template <class T> using if_like_x = std::enable_if_t<format_v<T> != format::opaque, T>;
template <class T>
constexpr int
    has_y<T, std::enable_if_t<std::is_same_v<if_like_x<decltype(T::x)>, decltype(T::y)>>> = 1;
template <class T>
constexpr int has_z<T, std::enable_if_t<std::is_same_v<decltype(T::x), decltype(T::z)>>> = 1;
template <class T>
constexpr int has_w<T, std::enable_if_t<std::is_same_v<decltype(T::x), decltype(T::w)>>> = 1;

/// The components of \p T; a scalar is its own only component.
template <class T, class = void> struct shape {
  using component = T;
  static constexpr int size = 1;
};
template <class T>
struct shape<T, std::enable_if_t<has_y<T> && format_v<T> == format::opaque &&
                                 sizeof(T) == (2 + has_z<T> + has_w<T>)*sizeof(T::x)>> {
  using component = decltype(T::x);
  static constexpr int size = sizeof(T) / sizeof(component);
};

template <class T> using component_t = typename shape<T>::component;
template <class T> constexpr bool is_vector = shape<T>::size > 1;
template <class T> constexpr format component_format = format_v<component_t<T>>;

template <class T> using parts_t = array<bits_t<component_t<T>>, shape<T>::size>;

/// The C++ type that an instruction of format \p F takes in place of \p Bits.
template <format F, class Bits>
using number_t = std::conditional_t<
    is_float<F>, std::conditional_t<F == format::f32, float, double>,
    std::conditional_t<F == format::sint, std::conditional_t<sizeof(Bits) == 4, int, long long>,
                       Bits>>;

/// Whether one aligned access of at most \p Widest bytes covers exactly a \p T.
template <class T, std::size_t Widest>
constexpr bool is_one_access = sizeof(T) <= Widest && alignof(T) == sizeof(T);

} // namespace detail
} // namespace atomcheck

#endif // ATOMCHECK_DETAIL_TYPES_H
