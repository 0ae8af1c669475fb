// Picks the vendor by the language being compiled. This is the only such choice, so no guard on an
// architecture can reach the other vendor's code.
//
// Each vendor defines, in atomcheck::detail::target:
//   widest, has_options, has_teams   what the hardware has
//   native_in, is_in                 where an operation is one instruction
//   native, load, cas                those instructions, on 32 bits or more
//   add_narrow                       half and bfloat16 addition
//   lane, ballot, shuffle, match...  what team.h and cas_loop.h need
#ifndef ATOMCHECK_DETAIL_TARGET_H
#define ATOMCHECK_DETAIL_TARGET_H

#if defined(__HIP__) && !defined(__NVCC__)
#include "amd.h"
#include "amd_wave.h"
#else
#include "nvidia.h"
#include "nvidia_warp.h"
#endif

#endif // ATOMCHECK_DETAIL_TARGET_H
