// AMD GPUs: gives an atomic its order by fences where Clang's own lowering of that order is too
// weak.
#ifndef ATOMCHECK_DETAIL_AMD_ORDER_H
#define ATOMCHECK_DETAIL_AMD_ORDER_H

#include "clang.h"

// The target's builtins take the scope as a string literal. amd.h undefines this.
#define ATOMCHECK_SCOPED(OPT, BUILTIN, ...)                                                        \
  (OPT::system  ? BUILTIN(__VA_ARGS__, "")                                                         \
   : OPT::block ? BUILTIN(__VA_ARGS__, "workgroup")                                                \
                : BUILTIN(__VA_ARGS__, "agent"))

namespace atomcheck::detail::target {

/// Whether a release writes the L2 cache back and then may not wait for that: these Clangs drop the
/// wait if the wave has no other access in flight.
template <class Opt>
constexpr bool drops_write_back_wait =
#if defined(__gfx90a__) && __clang_major__ < 23
    Opt::releases && Opt::system;
#elif defined(__GFX9__) && __has_builtin(__builtin_amdgcn_ds_atomic_fadd_v2f16) &&                 \
    __clang_major__ < 23
    Opt::releases && !Opt::block; // gfx942 and gfx950.
#elif defined(__GFX12__) && __clang_major__ < 21
    Opt::releases && (Opt::system || __clang_major__ < 20);
#else
    false;
#endif

/// Clang 19's scoped builtins order only the address space that they act on, so a flag in global
/// memory publishes nothing in LDS, nor the reverse.
template <class Opt>
constexpr bool needs_fences = drops_write_back_wait<Opt> || (__clang_major__ < 20 && !Opt::relaxed);

/// Whether the optimiser can tell that \p p points into LDS.
ATOMCHECK_DEVICE bool is_known_shared([[maybe_unused]] const void *p) {
#if defined(__HIP_DEVICE_COMPILE__)
  // Nothing here branches on is_private, so it is constant only if the pointer's origin is known.
  // Any other pointer gets a flat instruction, and the fences that such an instruction calls for.
  bool is_private = __builtin_amdgcn_is_private(p);
  return __builtin_constant_p(is_private) && __builtin_amdgcn_is_shared(p);
#else
  return false;
#endif
}

ATOMCHECK_DEVICE void wait_for_write_back() {
#if defined(__GFX12__)
  asm volatile("s_wait_storecnt 0x0" ::: "memory");
#elif defined(__GFX9__)
  constexpr int vmcnt_zero = 0x0f70; // The other counters are at their limits.
  __builtin_amdgcn_s_waitcnt(vmcnt_zero);
#endif
}

/// Only one block can see LDS, so an access to it needs no wider fence than the block's.
template <class Opt, int Order> ATOMCHECK_DEVICE void fence_for(const void *p) {
  if (is_known_shared(p))
    __builtin_amdgcn_fence(Opt::seq_cst ? __ATOMIC_SEQ_CST : Order, "workgroup");
  else
    ATOMCHECK_SCOPED(Opt, __builtin_amdgcn_fence, Opt::seq_cst ? __ATOMIC_SEQ_CST : Order);
}

/// Calls `access(options)` as a relaxed access to \p p, between the fences that \p Opt asks for.
template <class Opt, class Access>
ATOMCHECK_DEVICE auto between_fences(const void *p, Access access) {
  if constexpr (Opt::releases)
    fence_for<Opt, __ATOMIC_RELEASE>(p);
  if constexpr (drops_write_back_wait<Opt>)
    wait_for_write_back();
  auto old = access(without_order<Opt>());
  // A fence of seq_cst here would only repeat the write-back.
  if constexpr (Opt::acquires)
    fence_for<without_order<Opt>, __ATOMIC_ACQUIRE>(p);
  return old;
}

/// Calls `access(options)`, a builtin on \p p, in the order of \p Opt.
template <class Opt, class Access>
ATOMCHECK_DEVICE auto keep_order([[maybe_unused]] const void *p, Access access) {
  if constexpr (needs_fences<Opt>)
    return between_fences<Opt>(p, access);
  else
    return access(Opt());
}

} // namespace atomcheck::detail::target

#endif // ATOMCHECK_DETAIL_AMD_ORDER_H
