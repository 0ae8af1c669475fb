// Inline PTX, for what the compilers' builtins cannot give: Clang up to 22 drops an atomic's scope
// and order, Clang 23.1 makes a float add a loop, and neither has the packed or 128-bit forms.
#ifndef ATOMCHECK_DETAIL_NVIDIA_PTX_H
#define ATOMCHECK_DETAIL_NVIDIA_PTX_H

#include "types.h"

// The text of an instruction has to be a literal, so these expand EMIT(qualifiers, ...) once for
// each scope and order, and `if constexpr` keeps one. seq_cst is a fence and then an acquire, as in
// libcu++. Before sm_70 there are no qualifiers.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define ATOMCHECK_SCOPED(EMIT, ORDER, ...)                                                         \
  if constexpr (Opt::system) {                                                                     \
    EMIT(ORDER ".sys", __VA_ARGS__);                                                               \
  } else if constexpr (Opt::block) {                                                               \
    EMIT(ORDER ".cta", __VA_ARGS__);                                                               \
  } else {                                                                                         \
    EMIT(ORDER ".gpu", __VA_ARGS__);                                                               \
  }
#define ATOMCHECK_ORDERED(EMIT, ...)                                                               \
  if constexpr (arch < 700) {                                                                      \
    EMIT("", __VA_ARGS__);                                                                         \
  } else if constexpr (Opt::relaxed) {                                                             \
    ATOMCHECK_SCOPED(EMIT, ".relaxed", __VA_ARGS__)                                                \
  } else if constexpr (Opt::seq_cst || !Opt::releases) {                                           \
    ATOMCHECK_SCOPED(EMIT, ".acquire", __VA_ARGS__)                                                \
  } else if constexpr (Opt::acquires) {                                                            \
    ATOMCHECK_SCOPED(EMIT, ".acq_rel", __VA_ARGS__)                                                \
  } else {                                                                                         \
    ATOMCHECK_SCOPED(EMIT, ".release", __VA_ARGS__)                                                \
  }

#define ATOMCHECK_FENCE(Q, NAME) asm volatile(NAME Q ";" ::: "memory")
#define ATOMCHECK_ATOM(Q, NAME, R)                                                                 \
  asm volatile("atom" Q NAME " %0, [%1], %2;" : "=" R(old) : "l"(p), R(v) : "memory")
#define ATOMCHECK_ATOM_V2(Q, NAME)                                                                 \
  asm volatile("{ .reg .f32 a, b; mov.b64 {a, b}, %2; atom" Q NAME " {a, b}, [%1], {a, b}; "       \
               "mov.b64 %0, {a, b}; }"                                                             \
               : "=l"(old)                                                                         \
               : "l"(p), "l"(v)                                                                    \
               : "memory")
#define ATOMCHECK_ATOM_V4(Q, NAME)                                                                 \
  asm volatile("{ .reg .f32 a, b, c, d; mov.b64 {a, b}, %3; mov.b64 {c, d}, %4; atom" Q NAME       \
               " {a, b, c, d}, [%2], {a, b, c, d}; mov.b64 %0, {a, b}; mov.b64 %1, {c, d}; }"      \
               : "=l"(old.low), "=l"(old.high)                                                     \
               : "l"(p), "l"(v.low), "l"(v.high)                                                   \
               : "memory")
#define ATOMCHECK_CAS(Q, NAME, R)                                                                  \
  asm volatile("atom" Q NAME " %0, [%1], %2, %3;" : "=" R(old) : "l"(p), R(v), R(w) : "memory")
#define ATOMCHECK_LOAD(Q, NAME, R)                                                                 \
  asm volatile("ld" Q NAME " %0, [%1];" : "=" R(old) : "l"(p) : "memory")
// BEFORE and AFTER surround the qualifiers of an instruction on the 128-bit registers v and w.
#define ATOMCHECK_WIDE(Q, BEFORE, AFTER)                                                           \
  asm volatile(                                                                                    \
      "{ .reg .b128 old, v, w; mov.b128 v, {%3, %4}; mov.b128 w, {%5, %6}; " BEFORE Q AFTER        \
      "; mov.b128 {%0, %1}, old; }"                                                                \
      : "=l"(old.low), "=l"(old.high)                                                              \
      : "l"(p), "l"(v.low), "l"(v.high), "l"(w.low), "l"(w.high)                                   \
      : "memory")
#define ATOMCHECK_SIZED(NAME)                                                                      \
  if constexpr (sizeof(Bits) == 4) {                                                               \
    ATOMCHECK_ORDERED(ATOMCHECK_ATOM, NAME "32", "r")                                              \
  } else if constexpr (S == space::global) {                                                       \
    ATOMCHECK_ORDERED(ATOMCHECK_ATOM, ".global" NAME "64", "l")                                    \
  } else {                                                                                         \
    ATOMCHECK_ORDERED(ATOMCHECK_ATOM, NAME "64", "l")                                              \
  }
// NOLINTEND(bugprone-macro-parentheses)

namespace atomcheck::detail::ptx {

#ifdef __CUDA_ARCH__
constexpr int arch = __CUDA_ARCH__;
#else
constexpr int arch = 900; // The host pass emits nothing, so it accepts everything.
#endif

// NOLINTBEGIN(bugprone-branch-clone): it does not compare the text of asm statements.

template <class Opt> ATOMCHECK_DEVICE void fence_if_seq_cst() {
  if constexpr (Opt::seq_cst) {
    ATOMCHECK_SCOPED(ATOMCHECK_FENCE, "", "fence.sc")
  }
}

template <class Opt>
ATOMCHECK_DEVICE void fence_acq_rel(){ATOMCHECK_SCOPED(ATOMCHECK_FENCE, "", "fence.acq_rel")}

#define ATOMCHECK_ADDS(SPACE)                                                                      \
  if constexpr (F == format::f16 && sizeof(Bits) == 2) {                                           \
    ATOMCHECK_ORDERED(ATOMCHECK_ATOM, SPACE ".add.noftz.f16", "h")                                 \
  } else if constexpr (F == format::f16) {                                                         \
    ATOMCHECK_ORDERED(ATOMCHECK_ATOM, SPACE ".add.noftz.f16x2", "r")                               \
  } else if constexpr (F == format::bf16 && sizeof(Bits) == 2) {                                   \
    ATOMCHECK_ORDERED(ATOMCHECK_ATOM, SPACE ".add.noftz.bf16", "h")                                \
  } else if constexpr (F == format::bf16) {                                                        \
    ATOMCHECK_ORDERED(ATOMCHECK_ATOM, SPACE ".add.noftz.bf16x2", "r")                              \
  } else if constexpr (F == format::f64) {                                                         \
    ATOMCHECK_ORDERED(ATOMCHECK_ATOM, SPACE ".add.f64", "l")                                       \
  } else {                                                                                         \
    ATOMCHECK_ORDERED(ATOMCHECK_ATOM, SPACE ".add.f32", "r")                                       \
  }

/// \p p is an address in \p S. Naming the space spares the loops that ptxas adds to a generic float
/// add in case it meets shared memory.
template <space S, format F, class Opt, class Bits>
ATOMCHECK_DEVICE Bits add_float(u64 p, Bits v) {
  Bits old;
  fence_if_seq_cst<Opt>();
  if constexpr (F == format::f32 && sizeof(Bits) == 16) {
    ATOMCHECK_ORDERED(ATOMCHECK_ATOM_V4, ".global.add.v4.f32")
  } else if constexpr (F == format::f32 && sizeof(Bits) == 8) {
    ATOMCHECK_ORDERED(ATOMCHECK_ATOM_V2, ".global.add.v2.f32")
  } else if constexpr (S == space::global) {
    ATOMCHECK_ADDS(".global")
  } else if constexpr (S == space::shared) {
    ATOMCHECK_ADDS(".shared")
  } else {
    ATOMCHECK_ADDS("")
  }
  return old;
}

/// \p p is a generic address. For 64 bits, \p S may say that it is one in global memory instead.
template <space S, op O, format F, class Opt, class Bits> ATOMCHECK_DEVICE Bits rmw(u64 p, Bits v) {
  static_assert(S == space::all || (S == space::global && sizeof(Bits) == 8));
  Bits old;
  fence_if_seq_cst<Opt>();
  if constexpr (sizeof(Bits) == 16) {
    Bits w = v;
    ATOMCHECK_ORDERED(ATOMCHECK_WIDE, "atom", ".exch.b128 old, [%2], v")
  } else if constexpr (O == op::add) {
    ATOMCHECK_SIZED(".add.u")
  } else if constexpr (O == op::min && F == format::sint) {
    ATOMCHECK_SIZED(".min.s")
  } else if constexpr (O == op::min) {
    ATOMCHECK_SIZED(".min.u")
  } else if constexpr (O == op::max && F == format::sint) {
    ATOMCHECK_SIZED(".max.s")
  } else if constexpr (O == op::max) {
    ATOMCHECK_SIZED(".max.u")
  } else if constexpr (O == op::bit_and) {
    ATOMCHECK_SIZED(".and.b")
  } else if constexpr (O == op::bit_or) {
    ATOMCHECK_SIZED(".or.b")
  } else if constexpr (O == op::bit_xor) {
    ATOMCHECK_SIZED(".xor.b")
  } else if constexpr (O == op::inc) {
    ATOMCHECK_ORDERED(ATOMCHECK_ATOM, ".inc.u32", "r")
  } else if constexpr (O == op::dec) {
    ATOMCHECK_ORDERED(ATOMCHECK_ATOM, ".dec.u32", "r")
  } else {
    ATOMCHECK_SIZED(".exch.b")
  }
  return old;
}

/// \p p is a generic address, or for 16 bits one in shared memory.
template <class Opt, class Word> ATOMCHECK_DEVICE Word cas(u64 p, Word v, Word w) {
  Word old;
  fence_if_seq_cst<Opt>();
  if constexpr (sizeof(Word) == 2) {
    ATOMCHECK_ORDERED(ATOMCHECK_CAS, ".shared.cas.b16", "h")
  } else if constexpr (sizeof(Word) == 4) {
    ATOMCHECK_ORDERED(ATOMCHECK_CAS, ".cas.b32", "r")
  } else if constexpr (sizeof(Word) == 8) {
    ATOMCHECK_ORDERED(ATOMCHECK_CAS, ".cas.b64", "l")
  } else {
    ATOMCHECK_ORDERED(ATOMCHECK_WIDE, "atom", ".cas.b128 old, [%2], v, w")
  }
  return old;
}

#define ATOMCHECK_LOADS(ORDER)                                                                     \
  if constexpr (sizeof(Word) == 4) {                                                               \
    ATOMCHECK_SCOPED(ATOMCHECK_LOAD, ORDER, ".b32", "r")                                           \
  } else if constexpr (sizeof(Word) == 8) {                                                        \
    ATOMCHECK_SCOPED(ATOMCHECK_LOAD, ORDER, ".b64", "l")                                           \
  } else {                                                                                         \
    Word v = {}, w = {};                                                                           \
    ATOMCHECK_SCOPED(ATOMCHECK_WIDE, ORDER, "ld", ".b128 old, [%2]")                               \
  }

/// The reading half of an operation that turns out to write nothing, or the first guess of a loop.
template <class Opt, class Word> ATOMCHECK_DEVICE Word load(Word *p) {
  Word old;
  if constexpr (Opt::acquires && !Opt::releases) {
    ATOMCHECK_LOADS(".acquire")
  } else {
    ATOMCHECK_LOADS(".relaxed")
  }
  return old;
}

/// \p p is an address in the shared window.
template <class Word> ATOMCHECK_DEVICE Word load_shared(u64 p) {
  Word old;
  if constexpr (sizeof(Word) == 4)
    ATOMCHECK_LOAD(".volatile", ".shared.b32", "r");
  else
    ATOMCHECK_LOAD(".volatile", ".shared.b64", "l");
  return old;
}

// NOLINTEND(bugprone-branch-clone)

} // namespace atomcheck::detail::ptx

#undef ATOMCHECK_SCOPED
#undef ATOMCHECK_ORDERED
#undef ATOMCHECK_FENCE
#undef ATOMCHECK_ATOM
#undef ATOMCHECK_ATOM_V2
#undef ATOMCHECK_ATOM_V4
#undef ATOMCHECK_CAS
#undef ATOMCHECK_LOAD
#undef ATOMCHECK_LOADS
#undef ATOMCHECK_ADDS
#undef ATOMCHECK_WIDE
#undef ATOMCHECK_SIZED

#endif // ATOMCHECK_DETAIL_NVIDIA_PTX_H
