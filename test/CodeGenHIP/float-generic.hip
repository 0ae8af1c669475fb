// gfx90a has no flat float add, so an add through a generic pointer picks its instruction at run
// time: LDS, global, or a plain add for private memory. gfx942 has the flat instruction.

// RUN: %hip --offload-arch=gfx90a -munsafe-fp-atomics -emit-llvm %s \
// RUN:   | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx90a -munsafe-fp-atomics %expand %s \
// RUN:   | %check_ir %s --check-prefix=SPLIT
// RUN: %hip --offload-arch=gfx942 -munsafe-fp-atomics %expand %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx90a -munsafe-fp-atomics %s | %check_isa %s --check-prefix=GFX90A
// RUN: %hip --offload-arch=gfx942 -munsafe-fp-atomics %s | %check_isa %s --check-prefix=FLAT
// RUN: %hip --offload-arch=gfx1100 -munsafe-fp-atomics %s | %check_isa %s --check-prefix=FLAT
// RUN: %hip --offload-arch=gfx1201 -munsafe-fp-atomics %s | %check_isa %s --check-prefix=FLAT

#include "freestanding.h"

// CHECK-LABEL: generic_f32{{[(:]}}
// IR: atomicrmw fadd ptr %
// SPLIT: call i1 @llvm.amdgcn.is.shared
// SPLIT: atomicrmw fadd ptr addrspace(3)
// SPLIT: call i1 @llvm.amdgcn.is.private
// SPLIT: store float {{.*}}, ptr addrspace(5)
// SPLIT: atomicrmw fadd ptr addrspace(1)
// GFX90A: global_atomic_add_f32
// GFX90A: ds_add_rtn_f32
// FLAT: flat_atomic_add_f32
KERNEL generic_f32(float **p, float *v) {
  *v = __scoped_atomic_fetch_add(generic_slot(p), *v, RELAXED_DEVICE);
}
