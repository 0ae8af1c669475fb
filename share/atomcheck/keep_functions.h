// Makes the compiler keep every device function of the file that it is given, inline and static
// ones too, and none of those in the headers that the file includes. `inspect` forces it in when it
// compiles a second time for functions that no kernel calls.

// HIP defines __device__ again here, once.
#if defined(__HIP__) && defined(__device__) && __has_include(<hip/amd_detail/host_defines.h>)
#include <hip/hip_common.h>

#include <hip/amd_detail/host_defines.h>
#endif

#ifdef __device__
#undef __device__
// The level is that of the file in which __device__ is used, even through another macro. At level 0
// the name expands to two arguments, so the second argument of ATOMCHECK_SECOND is `used`.
#define __device__ __attribute__((device, ATOMCHECK_KEEP(__INCLUDE_LEVEL__)))
#define ATOMCHECK_KEEP(level) ATOMCHECK_KEEP_AT(level)
#define ATOMCHECK_KEEP_AT(level) ATOMCHECK_EXPAND(ATOMCHECK_LEVEL_##level, )
#define ATOMCHECK_LEVEL_0 0, used
#define ATOMCHECK_EXPAND(...) ATOMCHECK_SECOND(__VA_ARGS__, )
#define ATOMCHECK_SECOND(first, second, ...) second
#endif
