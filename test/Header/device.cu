// On an NVIDIA GPU, the promises of atomics.h that `atomcheck run` has no model for hold: the rule
// for NaN and zero, scatter_add at the ends of an array, the caller's own operator, ordering, and
// warps that span both address spaces.
// REQUIRES: gpu-cuda, nvcc
// RUN: %nvcc -std=c++17 -I%include -arch=%gpu_cuda_arch %s -o %t
// RUN: %t | FileCheck %s
// The code for the oldest target runs too, compiled by the driver.
// RUN: %nvcc -std=c++17 -I%include -arch=compute_75 %s -o %t
// RUN: %t | FileCheck %s

// CHECK-NOT: wrong
// CHECK: {{[1-9][0-9]*}} checks, 0 failed

#include "Inputs/types.h"

#include <cmath>
#include <cstdio>
#include <cstring>
#include <map>
#include <string>
#include <vector>

using namespace atomcheck;

constexpr unsigned Blocks = 32, BlockSize = 96, Threads = Blocks * BlockSize;
static int Checks, Failures;

static void expect(bool Holds, const char *What) {
  ++Checks;
  if (!Holds && ++Failures < 20)
    std::printf("wrong: %s\n", What);
}

// An allocation of exactly the vector's size, so that compute-sanitizer sees any access past it.
template <class T> struct Array {
  explicit Array(const std::vector<T> &From) : Size(From.size()) {
    cudaMalloc(&Data, Size * sizeof(T));
    cudaMemcpy(Data, From.data(), Size * sizeof(T), cudaMemcpyHostToDevice);
  }
  ~Array() { cudaFree(Data); }
  std::vector<T> read() const {
    std::vector<T> To(Size);
    expect(!cudaMemcpy(To.data(), Data, Size * sizeof(T), cudaMemcpyDeviceToHost), "CUDA failed");
    return To;
  }
  T *Data = nullptr;
  size_t Size;
};

template <class T> static bool same(const T &A, const T &B) { return !memcmp(&A, &B, sizeof(T)); }

template <class T, class Order> __global__ void extremes(T *Cells, T *Values, bool Max, bool Shared) {
  __shared__ T Tile[256];
  unsigned I = threadIdx.x;
  Tile[I] = Cells[I];
  __syncthreads();
  T *P = Shared ? Tile + I : Cells + I; // Known only at run time.
  Values[I] = Max ? fetch_max(P, Values[I], Order()) : fetch_min(P, Values[I], Order());
  __syncthreads();
  Cells[I] = *P;
}

template <class T, class Order> static void checkExtremes(double Tiny) {
  std::vector<T> Special, Old, New;
  for (double X : {0.0, Tiny, 1.0, 2.0, double(INFINITY), double(NAN)}) {
    Special.push_back(T(X));
    Special.push_back(T(X));
    reinterpret_cast<unsigned char *>(&Special.back())[sizeof(T) - 1] ^= 0x80;
  }
  for (T A : Special)
    for (T B : Special)
      Old.push_back(A), New.push_back(B);
  for (int Mode = 0; Mode < 4; ++Mode) {
    bool Max = Mode & 1;
    Array<T> Cells(Old), Values(New);
    extremes<T, Order><<<1, Old.size()>>>(Cells.Data, Values.Data, Max, Mode & 2);
    std::vector<T> Final = Cells.read(), Returned = Values.read();
    for (size_t I = 0; I < Old.size(); ++I) {
      double A = Old[I], B = New[I];
      bool Greater = B > A || (A == B && std::signbit(A));
      bool Replaced = !std::isnan(B) && (std::isnan(A) || Greater == Max);
      expect(same(Final[I], Replaced ? New[I] : Old[I]), "min or max of special values");
      expect(same(Returned[I], Old[I]), "old value of min or max");
    }
  }
}

template <class T> __global__ void addEach(T *Cells, T *Values) {
  fetch_add(Cells + blockIdx.x * 256 + threadIdx.x, Values[blockIdx.x * 256 + threadIdx.x]);
}

// Adds to every bit pattern one of similar size. Before sm_80, bfloat16 is rounded in software.
template <class T> static void checkRounding() {
  std::vector<T> Old(1 << 16), New(Old);
  for (unsigned I = 0; I < Old.size(); ++I) {
    ushort A = I, B = I ^ (I * 2654435761u >> 16 & 0x83ff);
    memcpy(static_cast<void *>(&Old[I]), &A, 2);
    memcpy(static_cast<void *>(&New[I]), &B, 2);
  }
  Array<T> Cells(Old), Values(New);
  addEach<<<256, 256>>>(Cells.Data, Values.Data);
  std::vector<T> Final = Cells.read();
  unsigned Wrong = 0;
  for (unsigned I = 0; I < Old.size(); ++I) {
    double Sum = double(Old[I]) + double(New[I]);
    Wrong += std::isnan(Sum) ? !std::isnan(float(Final[I])) : !same(Final[I], T(Sum));
  }
  expect(!Wrong, "rounding of a 16-bit add");
}

template <class T> __global__ void scatter(T *Table, unsigned Length, unsigned Step) {
  scatter_add(Table, Length, threadIdx.x % Length / Step * Step, T(1.0f));
}

// With a step of 2, the odd elements are -0.0 and must stay so. What lies outside the array is a
// NaN with a payload, which a packed add would replace.
template <class T> static void checkScatter(unsigned Before, unsigned Length, unsigned After) {
  for (unsigned Step : {1, 2}) {
    T Guard;
    memset(static_cast<void *>(&Guard), 0xff, sizeof(T));
    std::vector<T> Want(Before + Length + After, Guard);
    std::fill_n(Want.begin() + Before, Length, T(-0.0f));
    Array<T> Table(Want);
    scatter<<<1, BlockSize>>>(Table.Data + Before, Length, Step);
    for (unsigned I = 0; I < BlockSize; ++I) {
      T &Sum = Want[Before + I % Length / Step * Step];
      Sum = float(Sum) + 1;
    }
    expect(!memcmp(Table.read().data(), Want.data(), Want.size() * sizeof(T)), "scatter_add");
  }
}

struct alignas(16) Pair {
  ullong Low, High;
};

// Differs from thread to thread and does not commute.
template <class T> __host__ __device__ T stir(T Old, unsigned Thread) {
  if constexpr (sizeof(T) == 16)
    return {Old.High * 3 + Thread, Old.Low + 1};
  else
    return T(Old * 3 + Thread);
}

template <class T> __global__ void stirAll(T *Cells, unsigned Count, T *Returned) {
  unsigned I = blockIdx.x * BlockSize + threadIdx.x;
  auto Stir = [I](T Old) { return stir(Old, I); };
  if constexpr (sizeof(T) <= detail::target::widest) {
    if (I % 3) // Two call sites split each warp.
      Returned[I] = fetch_update(Cells + I % Count, Stir);
    else
      Returned[I] = fetch_update(Cells + I % Count, Stir, scope::system);
  }
}

// Each value that was stored must later be returned once, or still be there.
template <class T> static void checkUpdate(unsigned Count) {
  Array<T> Cells{std::vector<T>(8)}, Returned{std::vector<T>(Threads)};
  stirAll<<<Blocks, BlockSize>>>(Cells.Data, Count, Returned.Data);
  std::map<std::string, int> Balance;
  auto At = [&](unsigned Cell, T V) -> int & {
    return Balance[char(Cell) + std::string(reinterpret_cast<char *>(&V), sizeof(T))];
  };
  std::vector<T> Final = Cells.read(), Old = Returned.read();
  for (unsigned I = 0; I < Final.size(); ++I)
    ++At(I, T()), --At(I, Final[I]);
  for (unsigned I = 0; I < Threads; ++I)
    ++At(I % Count, stir(Old[I], I)), --At(I % Count, Old[I]);
  int Unmatched = 0;
  for (auto &Entry : Balance)
    Unmatched += Entry.second != 0;
  expect(!Unmatched, "fetch_update");
}

// In each warp the first `InShared` lanes add to shared memory, and the rest to global memory.
template <class T, class Order> __global__ void addMixed(T *Cells, unsigned InShared) {
  __shared__ unsigned long long Tile;
  Tile = 0;
  __syncthreads();
  T *Shared = reinterpret_cast<T *>(&Tile);
  fetch_add(threadIdx.x % 32 < InShared ? Shared : Cells, T(1), Order());
  __syncthreads();
  Cells[1] = *Shared;
}

template <class T, class Order> static void checkMixed() {
  for (unsigned InShared : {1, 8, 16, 24, 31}) {
    Array<T> Cells{std::vector<T>(4)};
    addMixed<T, Order><<<1, BlockSize>>>(Cells.Data, InShared);
    std::vector<T> Final = Cells.read();
    unsigned Shared = BlockSize / 32 * InShared;
    expect(same(Final[0], T(BlockSize - Shared)) && same(Final[1], T(Shared)), "mixed spaces");
  }
}

template <class Order> static void checkAllMixed() {
  checkMixed<uchar, Order>();
  checkMixed<short, Order>();
  checkMixed<__half, Order>();
  checkMixed<float, Order>();
  checkMixed<ullong, Order>();
}

// The tries are bounded, so the kernel ends even if the lock is never released.
template <class T> __global__ void countUnderLock(T *Lock, unsigned *Counts) {
  for (int Try = 0; Try < 200; ++Try) {
    T Free = 0;
    if (compare_exchange(Lock + 1, Free, 1, order::acquire)) {
      ++Counts[0];
      exchange(Lock + 1, 0, order::release);
      fetch_add(Counts + 1, 1);
    }
  }
}

template <class T> static void checkLock() {
  Array<T> Lock({7, 0, 7, 7});
  Array<unsigned> Counts({0, 0});
  countUnderLock<<<Blocks, 2>>>(Lock.Data, Counts.Data);
  std::vector<unsigned> Count = Counts.read();
  expect(Count[0] == Count[1] && Count[0] > 1, "a plain counter under a lock");
  expect(Lock.read() == std::vector<T>{7, 0, 7, 7}, "a lock's neighbours");
}

template <class Order> static void checkAllExtremes() {
  checkExtremes<__half, Order>(0x1p-24);
  checkExtremes<bfloat16, Order>(0x1p-133);
  checkExtremes<float, Order>(0x1p-149);
  checkExtremes<double, Order>(0x1p-1074);
}

int main() {
  checkAllExtremes<order::relaxed_t>();
  checkAllExtremes<order::seq_cst_t>();
  for (unsigned Length = 1; Length <= 5; ++Length) {
    for (unsigned Margins = 0; Margins < 4; ++Margins) {
      checkScatter<__half>(Margins & 1, Length, Margins / 2);
      checkScatter<bfloat16>(Margins & 1, Length, Margins / 2);
    }
  }
  checkRounding<__half>();
  checkRounding<bfloat16>();
  cudaFuncAttributes Built;
  cudaFuncGetAttributes(&Built, stirAll<Pair>);
  for (unsigned Count : {1, 5, 8}) {
    checkUpdate<uchar>(Count);
    checkUpdate<ushort>(Count);
    checkUpdate<unsigned>(Count);
    checkUpdate<ullong>(Count);
    if (Built.ptxVersion >= 90)
      checkUpdate<Pair>(Count);
  }
  checkAllMixed<order::relaxed_t>();
  checkAllMixed<order::acq_rel_t>();
  checkLock<uchar>();
  checkLock<short>();
  checkLock<int>();
  std::printf("%d checks, %d failed\n", Checks, Failures);
  return Failures != 0;
}
