// What a freestanding test needs to write a kernel for either vendor. It compiles twenty times
// sooner than one on the vendor's headers.
#pragma once

#define KERNEL extern "C" __attribute__((global))
#define DEVICE __attribute__((device))
#define SHARED __attribute__((shared))

#ifdef __AMDGCN__
#define LANE __builtin_amdgcn_workitem_id_x()
#else
#define LANE __nvvm_read_ptx_sreg_tid_x()
#endif

#define ADD(p, v) __scoped_atomic_fetch_add(p, v, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE)
#define NAND(p, v) __scoped_atomic_fetch_nand(p, v, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE)
#define CAS(p, expected, desired) __sync_val_compare_and_swap(p, expected, desired)
#define AS(type, value) __builtin_bit_cast(type, value)
