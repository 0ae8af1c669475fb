// AMD's atomics that no atomic builtin becomes. Each has a kernel to itself, so a scan that misses
// its opcode loses it.

#include "prelude.h"

using Buffer = int __attribute__((ext_vector_type(4)));
using Image = int __attribute__((ext_vector_type(8)));
using Local = __attribute__((address_space(3))) int;

// The host embeds device code only if it sees a kernel.
KERNEL anchor() {}

#ifdef __HIP_DEVICE_COMPILE__
DEVICE int buffer_add(int, Buffer, int, int, int) __asm("llvm.amdgcn.raw.buffer.atomic.add.i32");
DEVICE int buffer_cas(int, int, Buffer, int, int,
                      int) __asm("llvm.amdgcn.raw.buffer.atomic.cmpswap.i32");
DEVICE int image_add(int, int, Image, int, int) __asm("llvm.amdgcn.image.atomic.add.1d.i32.i32");
DEVICE int image_cas(int, int, int, Image, int,
                     int) __asm("llvm.amdgcn.image.atomic.cmpswap.1d.i32.i32");

#define ONE(NAME, STATEMENT)                                                                       \
  KERNEL NAME(int *p, int v, Buffer buffer, Image image) {                                         \
    SHARED static int counter;                                                                     \
    Local *local = (Local *)&counter;                                                              \
    STATEMENT;                                                                                     \
  }

ONE(append, *p = __builtin_amdgcn_ds_append(local))
ONE(consume, *p = __builtin_amdgcn_ds_consume(local))
ONE(mask_and_or, asm volatile("ds_mskor_b32 %0, %1, %1" : : "v"(local), "v"(v)))
ONE(reverse_subtract, asm volatile("ds_rsub_u32 %0, %1" : : "v"(local), "v"(v)))
ONE(add_in_buffer, *p = buffer_add(v, buffer, LANE, 0, 0))
ONE(swap_in_buffer, *p = buffer_cas(v, 0, buffer, LANE, 0, 0))
#if !defined(__gfx942__) && !defined(__gfx950__)
ONE(add_in_image, *p = image_add(v, LANE, image, 0, 0))
ONE(swap_in_image, *p = image_cas(v, 0, LANE, image, 0, 0))
#endif
#ifdef __GFX9__
ONE(scalar_add, asm volatile("s_atomic_add %0, %1, 0" : : "s"(v), "s"(p)))
#endif
// Not an atomic, though it is a DS instruction.
ONE(permute, p[LANE] = __builtin_amdgcn_ds_bpermute(v ^ LANE, p[LANE]))
#endif
