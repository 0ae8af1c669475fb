// [[clang::atomic]] sets the memory and denormal options for one block. It wins over the command
// line, an inner block wins over an outer one, and it ends with the block.

// REQUIRES: clang-ge-21
// RUN: %hip --offload-arch=gfx90a -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx90a %expand %s | %check_ir %s --check-prefix=EXPANDED
// RUN: %hip --offload-arch=gfx90a %s | %check_isa %s --check-prefix=ISA
// RUN: %hip --offload-arch=gfx90a -fatomic-fine-grained-memory -fatomic-remote-memory %s \
// RUN:   | %check_isa %s --check-prefix=ISA

#include "freestanding.h"

// CHECK-LABEL: nested_blocks{{[(:]}}
// IR: atomicrmw fadd {{.*}}no.fine.grained.memory{{.*}}ignore.denormal.mode
// IR: atomicrmw fadd
// IR-NOT: no.fine.grained.memory
// IR-SAME: ignore.denormal.mode
// IR: atomicrmw fadd
// IR-NOT: ignore.denormal.mode
// EXPANDED: atomicrmw fadd
// EXPANDED: cmpxchg ptr addrspace(1) %{{.*}}, i32 %
// EXPANDED: br i1 {{.*}}, label %atomicrmw.start
// EXPANDED: cmpxchg ptr addrspace(1) %{{.*}}, i32 %
// EXPANDED: br i1 {{.*}}, label %atomicrmw.start
// ISA: global_atomic_add_f32
// ISA: global_atomic_cmpswap{{(_b32)?}} v
// ISA: s_cbranch_execnz
// ISA: global_atomic_cmpswap{{(_b32)?}} v
// ISA: s_cbranch_execnz
KERNEL nested_blocks(float *p, float *out, float v) {
  [[clang::atomic(no_fine_grained_memory, no_remote_memory, ignore_denormal_mode)]] {
    v = __scoped_atomic_fetch_add(p + lane(), v, RELAXED_DEVICE);
    [[clang::atomic(fine_grained_memory)]] {
      v = __scoped_atomic_fetch_add(p + lane(), v, RELAXED_DEVICE);
    }
  }
  *out = __scoped_atomic_fetch_add(p + lane(), v, RELAXED_DEVICE);
}
