// The benchmarked operations: each contender's spelling, the operands, and a model of the result.
#ifndef ATOMCHECK_BENCH_HEADER_OPERATIONS_H
#define ATOMCHECK_BENCH_HEADER_OPERATIONS_H

#include <atomcheck/atomics.h>

#include <cuda/atomic>
#include <cuda/std/limits>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

template <class T> using Ref = cuda::atomic_ref<T, cuda::thread_scope_device>;
constexpr auto Relaxed = cuda::memory_order_relaxed;

template <class T> constexpr bool IsHalf = std::is_same_v<T, __half> || std::is_same_v<T, __half2>;
template <class T>
constexpr bool IsBfloat = std::is_same_v<T, __nv_bfloat16> || std::is_same_v<T, __nv_bfloat162>;

template <class T> __device__ T randomValue(unsigned Random) {
  if constexpr (std::is_integral_v<T>)
    return T(std::is_same_v<T, bool> ? Random >> 31 : Random * 0x9e3779b97f4a7c15ull >> 7);
  else
    return T(float(int(Random | 1)) * 0x1p-16f);
}

template <class T> __device__ T everyComponent(float X) {
  if constexpr (std::is_same_v<T, float4>)
    return {X, X, X, X};
  else if constexpr (std::is_same_v<T, float2> || (sizeof(T) == 4 && (IsHalf<T> || IsBfloat<T>)))
    return {X, X};
  else
    return T(X);
}

__device__ inline float2 operator+(float2 A, float2 B) { return {A.x + B.x, A.y + B.y}; }
__device__ inline float4 operator+(float4 A, float4 B) {
  return {A.x + B.x, A.y + B.y, A.z + B.z, A.w + B.w};
}

/// The defaults: memory starts as zero, operands are random, and their order does not matter.
template <class Value> struct Operation {
  using T = Value;
  static constexpr bool Returns = true;
  /// The most updates of one address after which its value is the same in every order.
  static constexpr unsigned SameUpTo = ~0u;
  static __device__ T initial() { return everyComponent<T>(0); }
  static __device__ T operand(unsigned Random) { return randomValue<T>(Random); }
};

/// Floats add 1 or -1, so that sums are exact while the walk stays within the type's integers.
template <class T> struct Sum : Operation<T> {
  static constexpr unsigned SameUpTo = IsHalf<T> ? 1 << 16 : IsBfloat<T> ? 1 << 10 : ~0u;
  static __device__ T operand(unsigned Random) {
    if constexpr (std::is_integral_v<T>)
      return randomValue<T>(Random);
    else
      return everyComponent<T>(Random >> 31 ? 1 : -1);
  }
};

template <class T, bool Least> struct Extreme : Operation<T> {
  static __device__ T initial() {
    return Least ? cuda::std::numeric_limits<T>::max() : cuda::std::numeric_limits<T>::lowest();
  }
};
template <class T> using Least = Extreme<T, true>;
template <class T> using Greatest = Extreme<T, false>;

template <class T> struct SetBit : Operation<T> {
  static __device__ T operand(unsigned Random) {
    return T(1ull << (Random >> 16) % (8 * sizeof(T)));
  }
};

template <class T> struct ClearBit : Operation<T> {
  static __device__ T initial() { return T(-1); }
  static __device__ T operand(unsigned Random) { return ~SetBit<T>::operand(Random); }
};

template <class T> struct Overwrite : Operation<T> {
  static constexpr unsigned SameUpTo = 1;
};

#define OPERATION(NAME, BASE, MEMBER, FUNCTION, MODEL)                                             \
  template <class T> struct NAME : BASE<T> {                                                       \
    static constexpr const char *Name = #MEMBER;                                                   \
    static __device__ T header(T *A, unsigned, unsigned I, T V) {                                  \
      return atomcheck::MEMBER(A + I, V);                                                          \
    }                                                                                              \
    static __device__ T function(T *P, T V) { return FUNCTION; }                                   \
    static __device__ T ref(T *P, T V) { return Ref<T>(*P).MEMBER(V, Relaxed); }                   \
    static __device__ T model(T Old, T V) { return MODEL; }                                        \
  }
OPERATION(Add, Sum, fetch_add, atomicAdd(P, V), Old + V);
OPERATION(Sub, Sum, fetch_sub, atomicAdd(P, -V), Old - V);
OPERATION(Min, Least, fetch_min, atomicMin(P, V), V < Old ? V : Old);
OPERATION(Max, Greatest, fetch_max, atomicMax(P, V), Old < V ? V : Old);
OPERATION(And, ClearBit, fetch_and, atomicAnd(P, V), (Old & V));
OPERATION(Or, SetBit, fetch_or, atomicOr(P, V), Old | V);
OPERATION(Xor, Operation, fetch_xor, atomicXor(P, V), Old ^ V);
OPERATION(Exchange, Overwrite, exchange, atomicExch(P, V), ((void)Old, V));
#undef OPERATION

template <class T> struct ScatterAdd : Add<T> {
  static constexpr const char *Name = "scatter_add";
  static constexpr bool Returns = false;
  static __device__ T header(T *A, unsigned Length, unsigned I, T V) {
    atomcheck::scatter_add(A, Length, I, V);
    return V;
  }
};

template <class T> struct Inc : Operation<T> {
  static constexpr const char *Name = "fetch_inc";
  static __device__ T operand(unsigned) { return 1000; }
  static __device__ T header(T *A, unsigned, unsigned I, T V) {
    return atomcheck::fetch_inc(A + I, V);
  }
  static __device__ T function(T *P, T V) { return atomicInc(P, V); }
  static __device__ T model(T Old, T V) { return Old >= V ? 0 : Old + 1; }
};

/// Moves among four states, so one attempt in four succeeds. The operand holds both states.
template <class T> struct CompareExchange : Overwrite<T> {
  static constexpr const char *Name = "compare_exchange";
  static __device__ T operand(unsigned Random) { return Random >> 28; }
  static __device__ T header(T *A, unsigned, unsigned I, T V) {
    T Expected = V % 4;
    atomcheck::compare_exchange(A + I, Expected, V / 4);
    return Expected;
  }
  static __device__ T function(T *P, T V) { return atomicCAS(P, T(V % 4), T(V / 4)); }
  static __device__ T ref(T *P, T V) {
    T Expected = V % 4;
    Ref<T>(*P).compare_exchange_strong(Expected, V / 4, Relaxed);
    return Expected;
  }
  static __device__ T model(T Old, T V) { return Old == V % 4 ? V / 4 : Old; }
};

#endif // ATOMCHECK_BENCH_HEADER_OPERATIONS_H
