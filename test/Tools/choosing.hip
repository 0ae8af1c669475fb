// Any target that a project may name can be chosen, and --kernel narrows the findings with the sites.
// Like loops on one line get one remark.
//
// RUN: %inspect %s --arch gfx1036,gfx11-generic,gfx1152 --kernel plain --fail-on warning %bare \
// RUN:   | FileCheck %s --implicit-check-not=hidden-native
// CHECK: add i32 global native native native
// RUN: exits 1 %inspect %s --arch gfx90a --kernel hand --fail-on warning %bare
// RUN: %inspect %s --arch gfx90a --kernel twice %bare | grep remark | count 1

KERNEL void plain(int *p) { ADD(p + LANE, 1); }
KERNEL void by_hand(unsigned *p) {
  for (unsigned old = p[LANE], seen; (seen = CAS(p + LANE, old, old + 1)) != old;) old = seen;
}
KERNEL void twice(int *p, int *q) { NAND(p + LANE, 1); NAND(q + LANE, 2); }
