// A comment that declares a lowering fails the run if it is wrong, and exempts its atomic from
// --fail-on if it is right.
//
// RUN: exits 1 %inspect %s --arch gfx90a,gfx942 --fail-on cas-loop %bare | FileCheck %s --implicit-check-not=error:

KERNEL void kernel(unsigned *p, float *f) {
  NAND(p + LANE, 1); // atomcheck: expect cas-loop
  // atomcheck: expect gfx90a=cas-loop/compiler native
  ADD(f + LANE, 1.f);

  // CHECK: :[[@LINE+1]]: error: expected native, but this is cas-loop/compiler (gfx90a) [unexpected-lowering]
  ADD(f + LANE, 2.f); // atomcheck: expect native
  // CHECK: error: cas-loop/compiler for add f32 global in kernel (gfx90a) [forbidden-lowering]

  // CHECK: :[[@LINE+1]]: error: cannot read 'natve' in this comment
  ADD(p + LANE, 1); // atomcheck: expect natve
  // CHECK: :[[@LINE+1]]: error: expected native, but this line has no atomic (gfx942)
  p[0] = 1; // atomcheck: expect gfx942=native
}
