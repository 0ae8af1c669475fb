// The rows for the 32- and 64-bit integers. Only min and max depend on the sign.
#include "kernels.h"

template <class T, template <class> class... Ops>
static void add(std::vector<Row> &Rows, const char *Type, Emulated Where) {
  (Rows.push_back(row<Ops<T>, CudaFunction, AtomicRef>(Type, Where)), ...);
}

void addWideIntegers(std::vector<Row> &Rows) {
  using U64 = unsigned long long;
  add<unsigned, Add, Max, Or, Exchange, CompareExchange>(Rows, "u32", Emulated::Nowhere);
  Rows.push_back(row<Inc<unsigned>, CudaFunction>("u32", Emulated::Nowhere));
  add<long long, Min, Max>(Rows, "i64", Emulated::InShared);
  add<U64, Min, Max, And, Or, Xor>(Rows, "u64", Emulated::InShared);
  add<U64, Add, Exchange, CompareExchange>(Rows, "u64", Emulated::Nowhere);
}
