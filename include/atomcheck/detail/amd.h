// AMD GPUs: which atomic instructions are right on which memory.
//
// The source for both rules below is ROCm's "Hardware atomics operation support". Before MI300 and
// gfx12, a float atomic on fine-grained memory does nothing, and so does any atomic but add,
// exchange and CAS on fine-grained memory across PCIe. From then on both work at device scope.
#ifndef ATOMCHECK_DETAIL_AMD_H
#define ATOMCHECK_DETAIL_AMD_H

#include "amd_order.h"

#if defined(__HIP_DEVICE_COMPILE__)
#define ATOMCHECK_HAS(NAME) __has_builtin(__builtin_amdgcn_##NAME)
#else
#define ATOMCHECK_HAS(NAME) 0
#endif

namespace atomcheck::detail::target {

using builtin::add_narrow;

constexpr std::size_t widest = 8;
constexpr bool has_options = true;

#if defined(__GFX12__) || (defined(__GFX9__) && ATOMCHECK_HAS(ds_atomic_fadd_v2f16))
constexpr bool fine_grained_works = true;
#else
constexpr bool fine_grained_works = false;
#endif

template <class Opt>
constexpr bool float_atomics_work = Opt::coarse_grained || (fine_grained_works && !Opt::system);
template <class Opt>
constexpr bool all_integer_atomics_work = float_atomics_work<Opt> || Opt::on_device;

/// Whether there is a returning add for one 32- or 64-bit word of format \p F.
template <format F>
constexpr bool has_global_add = (F == format::f32 && ATOMCHECK_HAS(global_atomic_fadd_f32)) ||
                                (F == format::f64 && ATOMCHECK_HAS(global_atomic_fadd_f64)) ||
                                (F == format::f16 && ATOMCHECK_HAS(global_atomic_fadd_v2f16)) ||
                                (F == format::bf16 && ATOMCHECK_HAS(global_atomic_fadd_v2bf16));
template <format F>
constexpr bool has_shared_add =
    F == format::f32 || (F == format::f64 && ATOMCHECK_HAS(ds_atomic_fadd_f64)) ||
    (F == format::f16 && ATOMCHECK_HAS(ds_atomic_fadd_v2f16)) ||
    (F == format::bf16 && ATOMCHECK_HAS(ds_atomic_fadd_v2bf16));

template <op O, format F, class Bits, class Opt> ATOMCHECK_DEVICE constexpr space native_in() {
  if (sizeof(Bits) > widest || sizeof(Bits) < 4)
    return space::none;
  if (!is_float<F> && (O == op::add || O == op::exchange))
    return space::all;
  if (O != op::add) // Float min and max go by the integer instructions.
    return all_integer_atomics_work<Opt> ? space::all : space::shared;
  if (sizeof(Bits) != (F == format::f64 ? 8 : 4))
    return space::none;
  if (float_atomics_work<Opt> && has_global_add<F>)
    return has_shared_add<F> ? space::all : space::global;
  return has_shared_add<F> ? space::shared : space::none;
}

template <space S> ATOMCHECK_DEVICE bool is_in([[maybe_unused]] const void *p) {
#if defined(__HIP_DEVICE_COMPILE__)
  return __builtin_amdgcn_is_shared(p) == (S == space::shared);
#else
  return true; // The host pass emits nothing, and in Clang 19 it cannot call the builtin.
#endif
}

template <class T> using global_ptr = T __attribute__((address_space(1))) *;
template <class T> using shared_ptr = T __attribute__((address_space(3))) *;
using half_pair = _Float16 __attribute__((ext_vector_type(2)));
using bfloat_pair = short __attribute__((ext_vector_type(2)));

#if defined(__GFX12__) && __clang_major__ < 20
/// On gfx12 the scope is a field of the instruction, which Clang 19's builtins leave at one compute
/// unit. The compiler does not count an access in assembly, so the wait is part of it.
template <format F, class V> ATOMCHECK_DEVICE V add_in_global(global_ptr<V> p, V v) {
  u32 old;
#define ATOMCHECK_ADD(NAME)                                                                        \
  asm volatile(NAME " %0, %1, %2, off th:TH_ATOMIC_RETURN scope:SCOPE_DEV\n\ts_wait_loadcnt 0x0"   \
               : "=&v"(old)                                                                        \
               : "v"(p), "v"(bit_cast<u32>(v))                                                     \
               : "memory")
  if constexpr (F == format::f16)
    ATOMCHECK_ADD("global_atomic_pk_add_f16");
  else if constexpr (F == format::bf16)
    ATOMCHECK_ADD("global_atomic_pk_add_bf16");
  else
    ATOMCHECK_ADD("global_atomic_add_f32");
#undef ATOMCHECK_ADD
  return bit_cast<V>(old);
}
#else
template <format F, class V> ATOMCHECK_DEVICE V add_in_global(global_ptr<V> p, V v) {
  if constexpr (F == format::f16)
    return __builtin_amdgcn_global_atomic_fadd_v2f16(p, v);
  else if constexpr (F == format::bf16)
    return __builtin_amdgcn_global_atomic_fadd_v2bf16(p, v);
  else if constexpr (F == format::f32)
    return __builtin_amdgcn_global_atomic_fadd_f32(p, v);
  else
    return __builtin_amdgcn_global_atomic_fadd_f64(p, v);
}
#endif

/// A relaxed add at device scope. Only the target's own builtins give the instruction under every
/// Clang version and denormal mode.
template <format F, class Opt, class Bits> ATOMCHECK_DEVICE Bits add_float(Bits *p, Bits v) {
  using V =
      std::conditional_t<F == format::f16, half_pair,
                         std::conditional_t<F == format::bf16, bfloat_pair, number_t<F, Bits>>>;
  constexpr bool in_global = native_in<op::add, F, Bits, Opt>() != space::shared;
  V x = bit_cast<V>(v);
  if constexpr (has_shared_add<F>) {
    if (!in_global || is_in<space::shared>(p)) {
      auto shared = (shared_ptr<V>)p;
      if constexpr (F == format::f16)
        return bit_cast<Bits>(__builtin_amdgcn_ds_atomic_fadd_v2f16(shared, x));
      else if constexpr (F == format::bf16)
        return bit_cast<Bits>(__builtin_amdgcn_ds_atomic_fadd_v2bf16(shared, x));
      else
        return bit_cast<Bits>(builtin::rmw<op::add, options<>>(shared, x));
    }
  }
  if constexpr (in_global)
    return bit_cast<Bits>(add_in_global<F, V>((global_ptr<V>)p, x));
  else
    __builtin_unreachable();
}

template <op O, format F, class Opt, class Bits>
ATOMCHECK_DEVICE Bits rmw_integer(Bits *p, Bits v) {
  [[maybe_unused]] constexpr int order = builtin::order<Opt>;
  if constexpr (is_wrapping<O> && sizeof(Bits) == 4) {
    return O == op::inc ? ATOMCHECK_SCOPED(Opt, __builtin_amdgcn_atomic_inc32, p, v, order)
                        : ATOMCHECK_SCOPED(Opt, __builtin_amdgcn_atomic_dec32, p, v, order);
  } else if constexpr (is_wrapping<O>) {
    auto *word = reinterpret_cast<std::uint64_t *>(p);
    return O == op::inc ? ATOMCHECK_SCOPED(Opt, __builtin_amdgcn_atomic_inc64, word, v, order)
                        : ATOMCHECK_SCOPED(Opt, __builtin_amdgcn_atomic_dec64, word, v, order);
  } else {
#if defined(__HIP_DEVICE_COMPILE__) && __clang_major__ >= 23
    // Clang 23 turns the add of a negated value into a subtract, which PCIe does not carry.
    if constexpr (O == op::add && !all_integer_atomics_work<Opt>)
      if (!__builtin_constant_p(v))
        asm("" : "+v"(v));
#endif
    using V = number_t<F, Bits>;
    return builtin::rmw<O, Opt>(reinterpret_cast<V *>(p), V(v));
  }
}

template <op O, format F, class Opt, class Bits> ATOMCHECK_DEVICE Bits native(Bits *p, Bits v) {
  if constexpr (is_float<F>)
    return between_fences<Opt>(p, [&](auto) ATOMCHECK_INLINED { return add_float<F, Opt>(p, v); });
  else
    return keep_order<Opt>(
        p, [&](auto given) ATOMCHECK_INLINED { return rmw_integer<O, F, decltype(given)>(p, v); });
}

/// The reading half of an operation that turns out to write nothing, or the first guess of a loop.
template <class Opt, class Word> ATOMCHECK_DEVICE Word load(Word *p) {
  // An operation that releases always goes on to a CAS, which has the order.
  using Read = std::conditional_t<Opt::releases, without_order<Opt>, Opt>;
  return keep_order<Read>(p, [&](auto given)
                                 ATOMCHECK_INLINED { return builtin::load<decltype(given)>(p); });
}

template <class Opt, class Word> ATOMCHECK_DEVICE Word cas(Word *p, Word expected, Word desired) {
  return keep_order<Opt>(p, [&](auto given) ATOMCHECK_INLINED {
    return builtin::cas<decltype(given)>(p, expected, desired);
  });
}

#undef ATOMCHECK_SCOPED
#undef ATOMCHECK_HAS

} // namespace atomcheck::detail::target

#endif // ATOMCHECK_DETAIL_AMD_H
