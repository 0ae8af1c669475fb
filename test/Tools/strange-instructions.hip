// Bytes that do not decode, and PTX's multimem.red, never read as "no atomics".
//
// RUN: %inspect %s --arch gfx90a %bare | FileCheck %s --check-prefix=AMD
// RUN: %inspect %s --arch sm_90 %bare | FileCheck %s --check-prefix=NVIDIA
// AMD: gfx90a: 1 unknown
// NVIDIA: add f32 global native

KERNEL void kernel(float *p) {
#ifdef __AMDGCN__
  asm volatile(".long 0xffffffff");
#else
  asm volatile("multimem.red.relaxed.sys.global.add.f32 [%0], %1;" ::"l"(p), "f"(1.f));
#endif
}
