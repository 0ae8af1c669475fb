// A float builtin converts a double operand to float, as its name and pointer say. An add as wide
// as the operand is wrong for the float, if it compiles at all.

// RUN: %hip --offload-arch=gfx90a -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %hip --offload-arch=gfx90a %s | %check_isa %s --check-prefix=ISA

#include "freestanding.h"

// CHECK-LABEL: double_operand{{[(:]}}
// IR: {{atomicrmw fadd|call .*@llvm.amdgcn.*fadd}}{{.*}}, float
// ISA: global_atomic_add_f32
KERNEL double_operand(float *p) {
  __builtin_amdgcn_global_atomic_fadd_f32((__attribute__((address_space(1))) float *)p + lane(),
                                          1.0);
}
