// The timed kernel and its checks, for any operation of operations.h.
#ifndef ATOMCHECK_BENCH_HEADER_KERNELS_H
#define ATOMCHECK_BENCH_HEADER_KERNELS_H

#include "cell.h"
#include "operations.h"

__device__ inline unsigned mix(unsigned X) {
  X = (X ^ X >> 16) * 0x7feb352d;
  X = (X ^ X >> 15) * 0x846ca68b;
  return X ^ X >> 16;
}

/// Inputs are computed, not loaded, so that the atomics are the only memory traffic. The skewed
/// address has a uniform number of bits, which makes address i about as likely as 1 / i.
__device__ inline unsigned addressOf(const Cell &C, unsigned Update) {
  unsigned Random = mix(2 * Update + 1);
  if (!C.Skewed)
    return Random >> (32 - C.LogAddresses);
  unsigned Size = 1u << __umulhi(Random * 0x9e3779b9, C.LogAddresses);
  return Size - 1 + (Random & (Size - 1));
}

template <class Op> __device__ typename Op::T operandOf(unsigned Update) {
  return Op::operand(mix(2 * Update + 2));
}

__device__ inline unsigned threadId() { return blockIdx.x * BlockSize + threadIdx.x; }

template <class Op, Contender Who, bool Shared, bool Used, class T = typename Op::T>
__global__ void timed(Cell C, T *Table, T *Returned) {
  extern __shared__ uint4 Tile[];
  T *Target = Shared ? reinterpret_cast<T *>(Tile) : Table;
  if constexpr (Shared) {
    for (unsigned I = threadIdx.x; I < C.addresses(); I += BlockSize)
      Target[I] = Op::initial();
    __syncthreads();
  }
#pragma unroll 1
  for (unsigned Update = threadId(); Update < C.Threads * C.Rounds; Update += C.Threads) {
    unsigned I = addressOf(C, Update);
    T V = operandOf<Op>(Update), Old;
    if constexpr (Who == Header)
      Old = Op::header(Target, C.addresses(), I, V);
    else if constexpr (Who == CudaFunction)
      Old = Op::function(Target + I, V);
    else
      Old = Op::ref(Target + I, V);
    if constexpr (Used)
      Returned[Update] = Old;
  }
  if constexpr (Shared) {
    __syncthreads();
    for (unsigned I = threadIdx.x; I < C.addresses(); I += BlockSize)
      Table[blockIdx.x * C.addresses() + I] = Target[I];
  }
}

template <class Op, class T = typename Op::T> __global__ void reset(Cell C, T *Table) {
  for (unsigned Slot = threadId(); Slot < C.slots(); Slot += C.Threads)
    Table[Slot] = Op::initial();
}

/// Sums over the components of a float vector, which are atomic one by one.
template <class T> __device__ unsigned long long hashOf(unsigned Slot, T V) {
  unsigned Words[(sizeof(T) + 3) / 4] = {};
  memcpy(Words, &V, sizeof(T));
  if constexpr (sizeof(T) == 8 && std::is_arithmetic_v<T>)
    return mix(mix(mix(Slot) + Words[0]) + Words[1]);
  unsigned long long Hash = 0;
  for (unsigned I = 0; I < sizeof(Words) / 4; ++I)
    Hash += mix(mix(4 * Slot + I) + Words[I]);
  return Hash;
}

template <class Op, class T = typename Op::T> __global__ void checkUpdates(Cell C, Buffers B) {
  unsigned long long Imbalance = 0;
  for (unsigned Update = threadId(); Update < C.Threads * C.Rounds; Update += C.Threads) {
    unsigned Slot = addressOf(C, Update) + (C.Shared ? blockIdx.x * C.addresses() : 0);
    if (Op::SameUpTo != ~0u)
      atomicAdd(&B.Hits[Slot], 1);
    if (C.Used) {
      T Old = static_cast<T *>(B.Returned)[Update];
      Imbalance += hashOf<T>(Slot, Op::model(Old, operandOf<Op>(Update))) - hashOf(Slot, Old);
    }
  }
  atomicAdd(&B.Sums->Imbalance, Imbalance);
}

template <class Op, class T = typename Op::T> __global__ void checkTable(Cell C, Buffers B) {
  unsigned long long Memory = 0, Imbalance = 0;
  for (unsigned Slot = threadId(); Slot < C.slots(); Slot += C.Threads) {
    unsigned long long Final = hashOf(Slot, static_cast<T *>(B.Table)[Slot]);
    Memory += B.Hits[Slot] <= Op::SameUpTo ? Final : 0;
    Imbalance += C.Used ? hashOf(Slot, Op::initial()) - Final : 0;
  }
  atomicAdd(&B.Sums->Memory, Memory);
  atomicAdd(&B.Sums->Imbalance, Imbalance);
}

/// CUDA's vector adds are for global memory only.
template <class T>
constexpr bool FitsShared = !std::is_same_v<T, float2> && !std::is_same_v<T, float4>;

template <class Op, Contender Who> void launch(Cell C, Buffers B) {
  using T = typename Op::T;
  constexpr bool Shared = FitsShared<T>;
  auto *Kernel = C.Shared ? timed<Op, Who, Shared, false> : timed<Op, Who, false, false>;
  if (C.Used)
    Kernel = C.Shared ? timed<Op, Who, Shared, Op::Returns> : timed<Op, Who, false, Op::Returns>;
  Kernel<<<C.Threads / BlockSize, BlockSize, C.Shared ? C.addresses() * sizeof(T) : 0>>>(
      C, static_cast<T *>(B.Table), static_cast<T *>(B.Returned));
}

/// The row of \p Op, against those \p Rivals that have it.
template <class Op, Contender... Rivals> Row row(const char *Type, Emulated Where) {
  using T = typename Op::T;
  Row R = {Op::Name,    Type,    Where,   FitsShared<T>,
           Op::Returns, nullptr, nullptr, {launch<Op, Header>}};
  R.Reset = [](Cell C, Buffers B) {
    reset<Op><<<C.Threads / BlockSize, BlockSize>>>(C, static_cast<T *>(B.Table));
  };
  R.Check = [](Cell C, Buffers B) {
    checkUpdates<Op><<<C.Threads / BlockSize, BlockSize>>>(C, B);
    checkTable<Op><<<C.Threads / BlockSize, BlockSize>>>(C, B);
  };
  ((R.Run[Rivals] = launch<Op, Rivals>), ...);
  return R;
}

#endif // ATOMCHECK_BENCH_HEADER_KERNELS_H
