// What a generated kernel needs, under Clang for either vendor and under nvcc.

#define KERNEL extern "C" __attribute__((global)) void
#define SHARED static __attribute__((shared))
#define HELPER static __attribute__((device))
#define INLINE HELPER inline __attribute__((always_inline))
#ifdef __noinline__ // A vendor's header may take the name.
#define NOINLINE HELPER __noinline__
#else
#define NOINLINE HELPER __attribute__((__noinline__))
#endif

#if defined(__NVCC__)
#define LANE threadIdx.x
#define BARRIER() __syncthreads()
#define FENCE() __threadfence()
#define COUNT(p) atomicAdd(p, 1)
#define ATOMIC_LOAD(p) __nv_atomic_load_n(p, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE)
#else
#define COUNT(p) __scoped_atomic_fetch_add(p, 1, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE)
#define ATOMIC_LOAD(p) __atomic_load_n(p, __ATOMIC_RELAXED)
#ifdef __HIP__
#define LANE __builtin_amdgcn_workitem_id_x()
#define BARRIER() __builtin_amdgcn_s_barrier()
#define FENCE() __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent")
#else
#define LANE __nvvm_read_ptx_sreg_tid_x()
#define BARRIER() __syncthreads()
#define FENCE() __nvvm_membar_gl()
#endif
#endif

#ifdef __HIP__
#define SLEEP() __builtin_amdgcn_s_sleep(1)
#else
#define SLEEP() asm volatile("nanosleep.u32 32;")
#endif
