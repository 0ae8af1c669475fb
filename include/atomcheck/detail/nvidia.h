// NVIDIA GPUs: which atomics are one instruction in SASS, and whether a builtin or PTX gives it.
#ifndef ATOMCHECK_DETAIL_NVIDIA_H
#define ATOMCHECK_DETAIL_NVIDIA_H

#include "nvidia_ptx.h"

#ifdef __NVCC__
#include "nvcc.h"
#define ATOMCHECK_NVCC_OR_CLANG(NVCC, CLANG) NVCC
#else
#include "clang.h"
#define ATOMCHECK_NVCC_OR_CLANG(NVCC, CLANG) CLANG
#endif

namespace atomcheck::detail::target {

using builtin::add_narrow;
using ptx::arch;

constexpr std::size_t widest = arch >= 900 ? 16 : 8;
constexpr bool has_options = arch >= 700;

/// From 23 on, Clang makes a loop of a float add, since the instruction flushes denormals.
constexpr bool has_float_builtin = ATOMCHECK_NVCC_OR_CLANG(true, __clang_major__ < 23);

/// Before 22, Clang's builtins for inc and dec take only a generic pointer.
constexpr bool wraps_in_any_space = ATOMCHECK_NVCC_OR_CLANG(true, __clang_major__ >= 22);

/// In shared memory ptxas makes a loop of most 16-bit, 64-bit and float operations. They count
/// as native here, since those loops are faster than any that PTX can express.
template <op O, format F, class Bits, class Opt> ATOMCHECK_DEVICE constexpr space native_in() {
  constexpr std::size_t size = sizeof(Bits);
  if (size > widest)
    return space::none;
  if (O == op::compare_exchange)
    return size == 2 && arch >= 700 ? space::shared : space::none;
  if (!is_float<F>)
    return O == op::exchange || size == 4 || (size == 8 && !is_wrapping<O>) ? space::all
                                                                            : space::none;
  if (is_min_max<O>) // By the integer instructions, which must then be real ones.
    return size == 4 ? space::all : space::global;
  if (F == format::f32)
    return size == 4 ? space::all : arch >= 900 ? space::global : space::none;
  if (F == format::f64)
    return arch >= 600 ? space::all : space::none;
  if (arch < (F == format::f16 ? 700 : 900))
    return space::none;
  return size == 4 ? space::all : space::shared;
}

template <space S> ATOMCHECK_DEVICE bool is_in(const void *p) {
  if constexpr (S == space::shared)
    return ATOMCHECK_NVCC_OR_CLANG(__isShared, __nvvm_isspacep_shared)(p);
  else
    return ATOMCHECK_NVCC_OR_CLANG(__isGlobal, __nvvm_isspacep_global)(p);
}

/// A builtin is relaxed and of device scope. That serves every scope in shared memory, and unlike
/// PTX it lets the compiler name the address space.
template <class Opt> ATOMCHECK_DEVICE bool builtin_serves(const void *p) {
  return Opt::relaxed && ((!Opt::block && !Opt::system) || is_in<space::shared>(p));
}

/// \p p for a builtin that serves. Where only shared memory is served, the type says so: Clang
/// would otherwise emit a generic instruction of device scope, whatever was asked for.
template <class Opt, class T> ATOMCHECK_DEVICE auto served(T *p) {
  if constexpr (Opt::block || Opt::system)
    return ATOMCHECK_NVCC_OR_CLANG(p, (T __attribute__((address_space(3))) *)p);
  else
    return p;
}

template <space S> ATOMCHECK_DEVICE u64 address_in(void *p) {
  if constexpr (S == space::shared)
    return ATOMCHECK_NVCC_OR_CLANG(__cvta_generic_to_shared(p),
                                   u64((char __attribute__((address_space(3))) *)p));
  else
    return ATOMCHECK_NVCC_OR_CLANG(__cvta_generic_to_global(p),
                                   u64((char __attribute__((address_space(1))) *)p));
}

/// From sm_90 on, the loop that ptxas 13.0 makes of an atomic in shared memory loses its order. A
/// release has no MEMBAR. An acquire has no CCTL after it, and needs one if another block of the
/// cluster released.
template <class Opt> constexpr bool loops_lose_order = arch >= 900 && !Opt::relaxed;

/// Calls `access(options)`, an instruction that ptxas may make a loop of, in the order of \p Opt.
template <class Opt, class Access> ATOMCHECK_DEVICE auto keep_order(Access access) {
  if constexpr (!loops_lose_order<Opt>) {
    return access(Opt());
  } else {
    if constexpr (Opt::seq_cst)
      ptx::fence_if_seq_cst<Opt>();
    else if constexpr (Opt::releases)
      ptx::fence_acq_rel<Opt>();
    if constexpr (Opt::acquires && Opt::block) {
      // A block has one cache, so this acquire needs no instruction, where a fence would be one.
      return access(options<scope::block_t, order::acquire_t>());
    } else {
      auto old = access(without_order<Opt>());
      if constexpr (Opt::acquires)
        ptx::fence_acq_rel<Opt>();
      return old;
    }
  }
}

template <op O, format F, class Opt, class Bits> ATOMCHECK_DEVICE Bits native(Bits *p, Bits v) {
  using V = number_t<F, Bits>;
  if constexpr (is_float<F>) {
    if constexpr (has_float_builtin && !is_narrow_float<F> && sizeof(V) == sizeof(Bits))
      if (builtin_serves<Opt>(p))
        return bit_cast<Bits>(
            builtin::rmw<O, options<>>(served<Opt>(reinterpret_cast<V *>(p)), bit_cast<V>(v)));
    if (native_in<O, F, Bits, Opt>() == space::global || is_in<space::global>(p))
      return ptx::add_float<space::global, F, Opt>(address_in<space::global>(p), v);
    return keep_order<Opt>([&](auto given) ATOMCHECK_INLINED {
      using Given = decltype(given);
      if (is_in<space::shared>(p))
        return ptx::add_float<space::shared, F, Given>(address_in<space::shared>(p), v);
      return ptx::add_float<space::all, F, Given>(u64(p), v); // Another block's, in a cluster.
    });
  } else if constexpr (sizeof(Bits) == 8 && O != op::exchange && loops_lose_order<Opt>) {
    if (is_in<space::global>(p))
      return ptx::rmw<space::global, O, F, Opt>(address_in<space::global>(p), v);
    return keep_order<Opt>([&](auto given) ATOMCHECK_INLINED {
      return ptx::rmw<space::all, O, F, decltype(given)>(u64(p), v);
    });
  } else {
    if constexpr (sizeof(Bits) <= 8) {
      // From sm_90 on, a 64-bit add in shared memory is native, but only by a generic address.
      [[maybe_unused]] bool generic =
          O == op::add && sizeof(Bits) == 8 && arch >= 900 && is_in<space::shared>(p);
      if constexpr (!is_wrapping<O> || wraps_in_any_space || (!Opt::block && !Opt::system))
        if (builtin_serves<Opt>(p) && !generic)
          return builtin::rmw<O, options<>>(served<Opt>(reinterpret_cast<V *>(p)), V(v));
    }
    return ptx::rmw<space::all, O, F, Opt>(u64(p), v);
  }
}

template <class Opt, class Word> ATOMCHECK_DEVICE Word load(Word *p) {
  if constexpr (sizeof(Word) <= 8)
    if (builtin_serves<Opt>(p))
      return builtin::load<Opt>(served<Opt>(p));
  return ptx::load<Opt>(p);
}

template <class Opt, class Word> ATOMCHECK_DEVICE Word cas(Word *p, Word expected, Word desired) {
  if constexpr (sizeof(Word) == 2) {
    return keep_order<Opt>([&](auto given) ATOMCHECK_INLINED {
      return ptx::cas<decltype(given)>(address_in<space::shared>(p), expected, desired);
    });
  } else {
    if constexpr (sizeof(Word) <= 8)
      if (builtin_serves<Opt>(p))
        return builtin::cas<options<>>(served<Opt>(p), expected, desired);
    return ptx::cas<Opt>(u64(p), expected, desired);
  }
}

} // namespace atomcheck::detail::target

#endif // ATOMCHECK_DETAIL_NVIDIA_H
