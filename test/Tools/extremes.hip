// A loop that keeps a minimum or maximum is named with the type of its comparison. NVIDIA compares
// 64 bits in two halves, of which only the upper has the sign.
//
// RUN: %inspect %s --arch gfx90a %bare | FileCheck %s
// RUN: %inspect %s --arch sm_90 %bare | FileCheck %s

template <class T> DEVICE inline void lower(T *p, T v) {
  for (T old = *p, seen; v < old && (seen = CAS(p, old, v)) != old;)
    old = seen;
}

KERNEL void kernel(long long *a, unsigned long long *b) {
  // CHECK-DAG: from line [[@LINE+1]] min i64 global cas-loop/source
  lower(/*minimum=*/a + LANE, a[99]);
  // CHECK-DAG: from line [[@LINE+1]] min u64 global cas-loop/source
  lower(/*minimum=*/b + LANE, b[99]);
}
