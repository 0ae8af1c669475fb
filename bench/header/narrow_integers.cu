// The rows for bool and the 8- and 16-bit integers. Only min and max depend on the sign.
#include "kernels.h"

template <class T, template <class> class... Ops>
static void add(std::vector<Row> &Rows, const char *Type) {
  (Rows.push_back(row<Ops<T>, AtomicRef>(Type, Emulated::Everywhere)), ...);
}

void addNarrowIntegers(std::vector<Row> &Rows) {
  add<bool, Exchange>(Rows, "bool");
  add<signed char, Min, Max>(Rows, "i8");
  add<unsigned char, Add, Sub, Min, Max, And, Or, Xor, Exchange, CompareExchange>(Rows, "u8");
  add<short, Min, Max>(Rows, "i16");
  add<unsigned short, Add, Sub, Min, Max, And, Or, Xor, Exchange>(Rows, "u16");
  Rows.push_back(
      row<CompareExchange<unsigned short>, CudaFunction, AtomicRef>("u16", Emulated::Everywhere));
}
