// The vendor's own half and vector types under one spelling, and a wrapper of each kind.

#pragma once
#include <atomcheck/atomics.h>

#ifdef __HIP__
#include <hip/hip_runtime.h>

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
using bfloat16 = __hip_bfloat16;
using bfloat162 = __hip_bfloat162;
#else
#include <cuda_bf16.h>
#include <cuda_fp16.h>
using bfloat16 = __nv_bfloat16;
using bfloat162 = __nv_bfloat162;
#endif

using schar = signed char;
using uchar = unsigned char;
using ushort = unsigned short;
using ulong = unsigned long;
using llong = long long;
using ullong = unsigned long long;

enum class Flags : uchar {};
enum class Level : int {};

// Known by its `rep`, as std::chrono's types are.
struct Timestamp {
  using rep = long long;
  rep ticks;
};

// Known by a specialisation.
struct Date {
  int days;
};
template <> struct atomcheck::underlying<Date> {
  using type = int;
};

// Known only by its operators.
struct Money {
  int cents;
  __device__ Money operator+(Money other) const { return {int(0u + cents + other.cents)}; }
  __device__ Money operator-(Money other) const { return {int(0u + cents - other.cents)}; }
  __device__ bool operator<(Money other) const { return cents < other.cents; }
};
