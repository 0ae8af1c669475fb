// Clang's scoped atomic builtins, which both vendors use. They keep an operation visible in the IR.
#ifndef ATOMCHECK_DETAIL_CLANG_H
#define ATOMCHECK_DETAIL_CLANG_H

#include "types.h"

namespace atomcheck::detail::builtin {

template <class Opt>
constexpr int scope = Opt::system  ? __MEMORY_SCOPE_SYSTEM
                      : Opt::block ? __MEMORY_SCOPE_WRKGRP
                                   : __MEMORY_SCOPE_DEVICE;

template <class Opt>
constexpr int read_order = Opt::seq_cst    ? __ATOMIC_SEQ_CST
                           : Opt::acquires ? __ATOMIC_ACQUIRE
                                           : __ATOMIC_RELAXED;

template <class Opt>
constexpr int order = Opt::seq_cst || !Opt::releases ? read_order<Opt>
                      : Opt::acquires                ? __ATOMIC_ACQ_REL
                                                     : __ATOMIC_RELEASE;

// In each of these, `Pointer` may be qualified with an address space.

template <op O, class Opt, class Pointer, class V> ATOMCHECK_DEVICE V rmw(Pointer p, V v) {
  // The caller has decided that the instruction is right, whatever -fatomic-* flags say.
#if defined(__HIP_DEVICE_COMPILE__) && __has_cpp_attribute(clang::atomic)
  [[clang::atomic(no_remote_memory, no_fine_grained_memory)]]
#endif
  {
    if constexpr (O == op::add)
      return __scoped_atomic_fetch_add(p, v, order<Opt>, scope<Opt>);
    else if constexpr (O == op::min)
      return __scoped_atomic_fetch_min(p, v, order<Opt>, scope<Opt>);
    else if constexpr (O == op::max)
      return __scoped_atomic_fetch_max(p, v, order<Opt>, scope<Opt>);
    else if constexpr (O == op::bit_and)
      return __scoped_atomic_fetch_and(p, v, order<Opt>, scope<Opt>);
    else if constexpr (O == op::bit_or)
      return __scoped_atomic_fetch_or(p, v, order<Opt>, scope<Opt>);
    else if constexpr (O == op::bit_xor)
      return __scoped_atomic_fetch_xor(p, v, order<Opt>, scope<Opt>);
#if __has_builtin(__scoped_atomic_fetch_uinc)
    else if constexpr (O == op::inc)
      return __scoped_atomic_fetch_uinc(p, v, order<Opt>, scope<Opt>);
    else if constexpr (O == op::dec)
      return __scoped_atomic_fetch_udec(p, v, order<Opt>, scope<Opt>);
#elif defined(__NVPTX__)
    else if constexpr (O == op::inc)
      return __nvvm_atom_inc_gen_ui(p, v);
    else if constexpr (O == op::dec)
      return __nvvm_atom_dec_gen_ui(p, v);
#endif
    else
      return __scoped_atomic_exchange_n(p, v, order<Opt>, scope<Opt>);
  }
}

template <class Opt, class Pointer> ATOMCHECK_DEVICE auto load(Pointer p) {
  return __scoped_atomic_load_n(p, read_order<Opt>, scope<Opt>);
}

template <class Opt, class Pointer, class Word>
ATOMCHECK_DEVICE Word cas(Pointer p, Word expected, Word desired) {
  __scoped_atomic_compare_exchange_n(p, &expected, desired, false, order<Opt>, read_order<Opt>,
                                     scope<Opt>);
  return expected;
}

template <format F> ATOMCHECK_DEVICE u16 add_narrow(u16 a, u16 b) {
  using Number = std::conditional_t<F == format::f16, _Float16, __bf16>;
  return bit_cast<u16, Number>(bit_cast<Number>(a) + bit_cast<Number>(b));
}

} // namespace atomcheck::detail::builtin

#endif // ATOMCHECK_DETAIL_CLANG_H
