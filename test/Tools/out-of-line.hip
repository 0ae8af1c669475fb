// A function that is not inlined keeps its atomics, and its caller's loop is followed.
// Relocatable SASS does not say where a call goes, and the report says so.
//
// RUN: %inspect %s --arch gfx90a,sm_80 %bare | FileCheck %s
// RUN: %inspect %s --arch gfx90a,sm_80 %bare -fgpu-rdc | FileCheck %s --check-prefix=RDC

__attribute__((noinline)) DEVICE unsigned swap(unsigned *p, unsigned a, unsigned b) {
  // CHECK: :[[@LINE+2]]:{{.*}} remark: cas-loop/source: {{.*}} (gfx90a, sm_80)
  // RDC-DAG: :[[@LINE+1]]:{{.*}} remark: unknown: {{.*}}not inlined; a caller may retry it (sm_80)
  return CAS(p, a, b);
}

KERNEL void retry(unsigned *p) {
  for (unsigned old = p[LANE], seen; (seen = swap(p + LANE, old, old * 3)) != old;)
    old = seen;
}

// RDC-DAG: for_other_files(int*)
// RDC-DAG: :[[@LINE+2]] add i32 generic native native
// RDC-DAG: note: this is relocatable code
DEVICE void for_other_files(int *p) { ADD(p, 1); }
