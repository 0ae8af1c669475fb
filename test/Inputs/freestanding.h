// What a test needs to write kernels with no vendor header: attributes and a thread index.

#pragma once

#define DEVICE __attribute__((device, always_inline)) inline
#define KERNEL extern "C" __attribute__((global)) void
#define SHARED __attribute__((shared))

// The last two arguments of a scoped builtin, as the vendors' atomicAdd family means them.
#define RELAXED_DEVICE __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE

// Indexing by it makes an address differ from lane to lane, which keeps wave aggregation away.
DEVICE unsigned lane() {
#ifdef __HIP__
  return __builtin_amdgcn_workitem_id_x();
#else
  return __nvvm_read_ptx_sreg_tid_x();
#endif
}

// This lane's element of an array in LDS or shared memory.
template <class T> DEVICE T *shared_slot() {
  static SHARED T slots[1024];
  return &slots[lane()];
}

// A pointer whose address space the compiler cannot know: this lane's entry of a table.
template <class T> DEVICE T *generic_slot(T **table) { return table[lane()]; }
