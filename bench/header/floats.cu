// The rows for floating point and its vectors.
#include "kernels.h"

template <class T, class Pair>
static void addNarrow(std::vector<Row> &Rows, const char *Type, const char *PairType) {
  Rows.push_back(row<Add<T>, CudaFunction>(Type, Emulated::Everywhere));
  Rows.push_back(row<ScatterAdd<T>, CudaFunction>(Type, Emulated::Everywhere));
  Rows.push_back(row<Min<T>, AtomicRef>(Type, Emulated::Everywhere));
  Rows.push_back(row<Max<T>, AtomicRef>(Type, Emulated::Everywhere));
  Rows.push_back(row<Exchange<T>, AtomicRef>(Type, Emulated::Everywhere));
  Rows.push_back(row<Add<Pair>, CudaFunction>(PairType, Emulated::InShared));
}

template <class T> static void addWide(std::vector<Row> &Rows, const char *Type) {
  Rows.push_back(row<Add<T>, CudaFunction, AtomicRef>(Type, Emulated::InShared));
  Rows.push_back(row<Sub<T>, CudaFunction, AtomicRef>(Type, Emulated::InShared));
  Rows.push_back(row<Min<T>, AtomicRef>(Type, Emulated::Everywhere));
  Rows.push_back(row<Max<T>, AtomicRef>(Type, Emulated::Everywhere));
}

void addFloats(std::vector<Row> &Rows) {
  addNarrow<__half, __half2>(Rows, "half", "half2");
  addNarrow<__nv_bfloat16, __nv_bfloat162>(Rows, "bfloat16", "bfloat162");
  addWide<float>(Rows, "float");
  addWide<double>(Rows, "double");
  Rows.push_back(row<Add<float2>, CudaFunction>("float2", Emulated::Nowhere));
  Rows.push_back(row<Add<float4>, CudaFunction>("float4", Emulated::Nowhere));
}
