// A kernel for each case, address space, scope and order, named SPACE_SCOPE_ORDER_OPERATION_TYPE.
//
// Each stores a byte to global and to shared memory, makes one call, and loads a byte from each.
// No other access is of one byte, which is how check.py tells the data that the call must order.
//
//   -DQUICK   a few cases, in place of one for every form that an operation can take
//   -DIDLE    no stores, so that nothing is in flight at the call
//   -DMEMORY  the memory option below system scope

#include <atomcheck/atomics.h>

#ifndef MEMORY
#define MEMORY any
#endif

#ifdef __HIP__
#define GLOBAL __attribute__((global))
#define SHARED __attribute__((shared))
#define THREAD __builtin_amdgcn_workitem_id_x()
#else
#define GLOBAL __global__
#define SHARED __shared__
#define THREAD threadIdx.x
#endif

// The header knows these two by name, so the test needs none of the vendors' slow headers.
// NOLINTBEGIN(bugprone-reserved-identifier)
struct __half {
  unsigned short bits;
};
struct __nv_bfloat16 {
  unsigned short bits;
};
// NOLINTEND(bugprone-reserved-identifier)

template <class T> struct alignas(2 * sizeof(T)) Pair {
  T x, y;
};
struct alignas(16) Quad {
  float x, y, z, w;
};
struct Own {
  int cents;
  ATOMCHECK_DEVICE Own operator+(Own other) const { return {cents + other.cents}; }
};

using i8 = signed char;
using i16 = short;
using i32 = int;
using u32 = unsigned;
using i64 = long long;
using u64 = unsigned long long;
using f16 = __half;
using bf16 = __nv_bfloat16;
using f32 = float;
using f64 = double;
using v2i16 = Pair<i16>;
using v2i32 = Pair<i32>;
using v2f16 = Pair<f16>;
using v2bf16 = Pair<bf16>;
using v2f32 = Pair<f32>;
using v4f32 = Quad;

namespace call {
using namespace atomcheck;

#define CALL(NAME, ...)                                                                            \
  template <class T, class... Options>                                                             \
  ATOMCHECK_DEVICE T NAME##_(T *p, T v, [[maybe_unused]] T w, Options... options) {                \
    return __VA_ARGS__;                                                                            \
  }
CALL(add, fetch_add(p, v, options...))
CALL(sub, fetch_sub(p, v, options...))
CALL(min, fetch_min(p, v, options...))
CALL(max, fetch_max(p, v, options...))
CALL(band, fetch_and(p, v, options...))
CALL(bor, fetch_or(p, v, options...))
CALL(bxor, fetch_xor(p, v, options...))
CALL(inc, fetch_inc(p, v, options...))
CALL(dec, fetch_dec(p, v, options...))
CALL(xchg, atomcheck::exchange(p, v, options...))
CALL(cmpxchg, compare_exchange(p, v, w, options...), v)
CALL(update, fetch_update(p, [&](const T &) { return v; }, options...))
CALL(scatter, scatter_add(p, 99, THREAD, v, options...), v)
// With its result unused, an add is another instruction.
CALL(drop, fetch_add(p, v, options...), v)
} // namespace call

extern SHARED Quad tile[];

ATOMCHECK_DEVICE void store_data([[maybe_unused]] unsigned char *data) {
#ifndef IDLE
  data[THREAD] = 1;
  reinterpret_cast<unsigned char *>(tile)[THREAD + 4096] = 1;
#endif
}

ATOMCHECK_DEVICE u32 load_data(const unsigned char *data) {
  return data[THREAD ^ 1] + reinterpret_cast<unsigned char *>(tile)[(THREAD ^ 1) + 4096];
}

#define IN_global(T) table
#define IN_shared(T) reinterpret_cast<T *>(tile)
#define IN_generic(T) (THREAD & 1 ? IN_global(T) : IN_shared(T))
#define MEMORY_block MEMORY
#define MEMORY_device MEMORY
#define MEMORY_system any

// The operands are arguments, so that every wider load belongs to the call.
template <class T> struct alignas(16) Slot {
  T value;
  u32 data;
};
#define KERNEL(SPACE, SCOPE, ORDER, OP, T)                                                         \
  extern "C" GLOBAL void SPACE##_##SCOPE##_##ORDER##_##OP##_##T(                                   \
      [[maybe_unused]] T *table, unsigned char *data, Slot<T> *out, Slot<T> v, Slot<T> w) {        \
    using namespace atomcheck;                                                                     \
    store_data(data);                                                                              \
    T old = call::OP##_(IN_##SPACE(T) + THREAD, v.value, w.value, scope::SCOPE, order::ORDER,      \
                        memory::MEMORY_##SCOPE);                                                   \
    out[THREAD] = {old, load_data(data)};                                                          \
  }

// clang-format off
#ifdef QUICK
#define OPTIONS(S, ...) \
  KERNEL(S, block, release, __VA_ARGS__) KERNEL(S, device, relaxed, __VA_ARGS__) \
  KERNEL(S, device, acq_rel, __VA_ARGS__) KERNEL(S, system, acquire, __VA_ARGS__) \
  KERNEL(S, system, seq_cst, __VA_ARGS__)
#else
#define ORDERS(S, C, ...) \
  KERNEL(S, C, relaxed, __VA_ARGS__) KERNEL(S, C, acquire, __VA_ARGS__) \
  KERNEL(S, C, release, __VA_ARGS__) KERNEL(S, C, acq_rel, __VA_ARGS__) \
  KERNEL(S, C, seq_cst, __VA_ARGS__)
#define OPTIONS(S, ...) \
  ORDERS(S, block, __VA_ARGS__) ORDERS(S, device, __VA_ARGS__) ORDERS(S, system, __VA_ARGS__)
#endif
#define CASE(...) \
  OPTIONS(global, __VA_ARGS__) OPTIONS(shared, __VA_ARGS__) OPTIONS(generic, __VA_ARGS__)

CASE(add, i32) CASE(max, i64) CASE(add, f32) CASE(add, v2f16) CASE(cmpxchg, i16)
#ifndef QUICK
CASE(xchg, bool) CASE(add, i8) CASE(bor, i8) CASE(min, i16)
CASE(min, u32) CASE(band, u32) CASE(inc, u32) CASE(xchg, i32) CASE(cmpxchg, i32) CASE(drop, i32)
CASE(sub, i64) CASE(bxor, u64) CASE(dec, u64) CASE(xchg, u64) CASE(cmpxchg, u64) CASE(update, u64)
CASE(add, f16) CASE(scatter, f16) CASE(scatter, bf16) CASE(add, v2bf16)
CASE(drop, f32) CASE(max, f32) CASE(add, f64) CASE(min, f64)
CASE(add, Own) CASE(max, v2i16) CASE(add, v2i32) CASE(add, v2f32)
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
CASE(add, v4f32) CASE(xchg, v4f32) CASE(cmpxchg, v4f32) CASE(update, v4f32)
#endif
#endif
    // clang-format on
