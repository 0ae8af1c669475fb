// nvcc's counterpart of clang.h: CUDA's own functions, which are relaxed and of device scope.
#ifndef ATOMCHECK_DETAIL_NVCC_H
#define ATOMCHECK_DETAIL_NVCC_H

#include "nvidia_ptx.h"

namespace atomcheck::detail::builtin {

template <op O, class Opt, class V> ATOMCHECK_DEVICE V rmw(V *p, V v) {
  if constexpr (O == op::add)
    return ::atomicAdd(p, v);
  else if constexpr (O == op::min)
    return ::atomicMin(p, v);
  else if constexpr (O == op::max)
    return ::atomicMax(p, v);
  else if constexpr (O == op::bit_and)
    return ::atomicAnd(p, v);
  else if constexpr (O == op::bit_or)
    return ::atomicOr(p, v);
  else if constexpr (O == op::bit_xor)
    return ::atomicXor(p, v);
  else if constexpr (O == op::inc)
    return ::atomicInc(p, v);
  else if constexpr (O == op::dec)
    return ::atomicDec(p, v);
  else
    return ::atomicExch(p, v);
}

template <class Opt, class Word> ATOMCHECK_DEVICE Word load(Word *p) {
  return __isShared(p) ? ptx::load_shared<Word>(__cvta_generic_to_shared(p)) : ptx::load<Opt>(p);
}

template <class Opt, class Word> ATOMCHECK_DEVICE Word cas(Word *p, Word expected, Word desired) {
  return ::atomicCAS(p, expected, desired);
}

template <format F> ATOMCHECK_DEVICE u16 add_narrow(u16 a, u16 b) {
  u16 sum;
  if constexpr (F == format::f16) {
    asm("add.rn.f16 %0, %1, %2;" : "=h"(sum) : "h"(a), "h"(b));
  } else if constexpr (ptx::arch >= 800) {
    asm("fma.rn.bf16 %0, %1, %3, %2;" : "=h"(sum) : "h"(a), "h"(b), "h"(u16(0x3f80))); // a * 1 + b
  } else {
    // A float has more than twice the digits, so rounding twice gives what rounding once would.
    u32 wide;
    asm("add.rn.f32 %0, %1, %2;" : "=r"(wide) : "r"(u32(a) << 16), "r"(u32(b) << 16));
    sum = wide << 1 > 0xff000000 ? 0x7fff : (wide + 0x7fff + (wide >> 16 & 1)) >> 16;
  }
  return sum;
}

} // namespace atomcheck::detail::builtin

#endif // ATOMCHECK_DETAIL_NVCC_H
