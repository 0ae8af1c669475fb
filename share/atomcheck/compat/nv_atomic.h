// nvcc's __nv_atomic builtins, which Clang lacks, so that `atomcheck run` can step through a helper
// that calls them. Each has system scope, whatever was asked for: the CPU tells no scope apart.
#pragma once

#if defined(__clang__) && defined(__CUDA__) && !defined(__NVCC__) && defined(CUDA_VERSION)
#if CUDA_VERSION >= 12080 && !__has_builtin(__nv_atomic_load_n)

#define __NV_ATOMIC_RELAXED __ATOMIC_RELAXED
#define __NV_ATOMIC_CONSUME __ATOMIC_CONSUME
#define __NV_ATOMIC_ACQUIRE __ATOMIC_ACQUIRE
#define __NV_ATOMIC_RELEASE __ATOMIC_RELEASE
#define __NV_ATOMIC_ACQ_REL __ATOMIC_ACQ_REL
#define __NV_ATOMIC_SEQ_CST __ATOMIC_SEQ_CST

#define __nv_atomic_load(p, result, order, ...) __atomic_load(p, result, order)
#define __nv_atomic_load_n(p, order, ...) __atomic_load_n(p, order)
#define __nv_atomic_store(p, value, order, ...) __atomic_store(p, value, order)
#define __nv_atomic_store_n(p, value, order, ...) __atomic_store_n(p, value, order)
#define __nv_atomic_exchange(p, value, result, order, ...)                                         \
  __atomic_exchange(p, value, result, order)
#define __nv_atomic_exchange_n(p, value, order, ...) __atomic_exchange_n(p, value, order)
#define __nv_atomic_compare_exchange(p, old, value, weak, won, lost, ...)                          \
  __atomic_compare_exchange(p, old, value, weak, won, lost)
#define __nv_atomic_compare_exchange_n(p, old, value, weak, won, lost, ...)                        \
  __atomic_compare_exchange_n(p, old, value, weak, won, lost)
#define __nv_atomic_thread_fence(order, ...) __atomic_thread_fence(order)

#define __nv_atomic_fetch_add(p, value, order, ...) __atomic_fetch_add(p, value, order)
#define __nv_atomic_fetch_sub(p, value, order, ...) __atomic_fetch_sub(p, value, order)
#define __nv_atomic_fetch_min(p, value, order, ...) __atomic_fetch_min(p, value, order)
#define __nv_atomic_fetch_max(p, value, order, ...) __atomic_fetch_max(p, value, order)
#define __nv_atomic_fetch_and(p, value, order, ...) __atomic_fetch_and(p, value, order)
#define __nv_atomic_fetch_or(p, value, order, ...) __atomic_fetch_or(p, value, order)
#define __nv_atomic_fetch_xor(p, value, order, ...) __atomic_fetch_xor(p, value, order)

#define __nv_atomic_add(...) void(__nv_atomic_fetch_add(__VA_ARGS__))
#define __nv_atomic_sub(...) void(__nv_atomic_fetch_sub(__VA_ARGS__))
#define __nv_atomic_min(...) void(__nv_atomic_fetch_min(__VA_ARGS__))
#define __nv_atomic_max(...) void(__nv_atomic_fetch_max(__VA_ARGS__))
#define __nv_atomic_and(...) void(__nv_atomic_fetch_and(__VA_ARGS__))
#define __nv_atomic_or(...) void(__nv_atomic_fetch_or(__VA_ARGS__))
#define __nv_atomic_xor(...) void(__nv_atomic_fetch_xor(__VA_ARGS__))

#endif
#endif
