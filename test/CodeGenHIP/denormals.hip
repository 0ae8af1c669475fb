// gfx90a's global float add flushes denormals, so it is used only where the program flushes them
// too or has said that it does not care. gfx942's keeps them and is always used.

// REQUIRES: clang-ge-21
// RUN: %hip --offload-arch=gfx90a -emit-llvm %s | %check_ir %s --check-prefix=KEPT-IR
// RUN: %hip --offload-arch=gfx90a -fatomic-ignore-denormal-mode -emit-llvm %s \
// RUN:   | %check_ir %s --check-prefix=IGNORED-IR
// RUN: %hip --offload-arch=gfx90a %expand %s | %check_ir %s --check-prefix=EXPANDED
// RUN: %hip --offload-arch=gfx90a -fgpu-flush-denormals-to-zero %expand %s \
// RUN:   | %check_ir %s --check-prefix=KEPT-IR
// RUN: %hip --offload-arch=gfx90a %s | %check_isa %s --check-prefix=LOOP
// RUN: %hip --offload-arch=gfx942 %s | %check_isa %s --check-prefix=NATIVE
// RUN: %hip --offload-arch=gfx90a -fgpu-flush-denormals-to-zero %s \
// RUN:   | %check_isa %s --check-prefix=NATIVE
// RUN: %hip --offload-arch=gfx90a -fatomic-ignore-denormal-mode %s \
// RUN:   | %check_isa %s --check-prefix=NATIVE
// RUN: %hip --offload-arch=gfx90a -fatomic-ignore-denormal-mode -fatomic-fine-grained-memory %s \
// RUN:   | %check_isa %s --check-prefix=LOOP

#include "freestanding.h"

// CHECK-LABEL: add_f32{{[(:]}}
// KEPT-IR: atomicrmw fadd
// KEPT-IR-NOT: ignore.denormal.mode
// IGNORED-IR: atomicrmw fadd {{.*}}ignore.denormal.mode
// EXPANDED: cmpxchg ptr addrspace(1) %{{.*}}, i32 %
// EXPANDED: br i1 {{.*}}, label %atomicrmw.start
// LOOP: global_atomic_cmpswap{{(_b32)?}} v
// LOOP: s_cbranch_execnz
// NATIVE: global_atomic_add_f32
KERNEL add_f32(float *p, float *v) {
  *v = __scoped_atomic_fetch_add(p + lane(), *v, RELAXED_DEVICE);
}
