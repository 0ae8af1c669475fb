// --fixes compiles only with flags that could help, and offers a pair where neither flag alone does.
//
// DEFINE: %{run} = env REAL=%clang LOG=%t atomcheck inspect --no-cache --compiler %S/Inputs/spy.sh %s \
// DEFINE:   --arch gfx90a --fixes %bare
// RUN: %{run} -fatomic-fine-grained-memory | FileCheck %s --implicit-check-not=fix:
// RUN: rm %t && %{run} -DNO_INSTRUCTION && count 1 < %t
//
// No flag helps where the compiler has lost what the flags told it.
// RUN: %inspect %root/test/CodeGenHIP/merged-branches.hip --arch gfx90a --fixes -- -nogpuinc -nogpulib -I%inputs \
// RUN:   | FileCheck %s --check-prefix=MERGED --implicit-check-not=fix:
// MERGED: remark: {{.*}} the optimiser forgot them as it merged two atomics

KERNEL void kernel(float *p, int *q) {
#ifndef NO_INSTRUCTION
  // CHECK: :[[@LINE+1]]:3: fix: Native with -fno-atomic-fine-grained-memory -fatomic-ignore-denormal-mode, which
  ADD(p + LANE, 1.f);
#endif
  NAND(q + LANE, 1);
}
