// Each __nvvm_atom builtin gives the instruction that it names, at the scope that it names, and
// each __nvvm_membar its fence. Some are intrinsic calls in IR until Clang 23.

// RUN: %cuda --offload-arch=sm_90 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %cuda --offload-arch=sm_90 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %cuda --offload-arch=sm_80 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_80 < %t.ptx | %check_sass %s --check-prefix=SASS
// RUN: %cuda --offload-arch=sm_90 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_90 < %t.ptx | %check_sass %s --check-prefix=SASS

#include "freestanding.h"

// CHECK-LABEL: unscoped{{[(:]}}
// IR: atomicrmw add
// IR: atomicrmw and
// IR: atomicrmw min
// IR: atomicrmw umax
// IR: atomicrmw xchg
// IR: {{atomicrmw uinc_wrap|call .*@llvm.nvvm.atomic}}
// IR: {{atomicrmw udec_wrap|call .*@llvm.nvvm.atomic}}
// PTX: atom{{.*}}.add.u32
// PTX: atom{{.*}}.and.b32
// PTX: atom{{.*}}.min.s32
// PTX: atom{{.*}}.max.u32
// PTX: atom{{.*}}.exch.b32
// PTX: atom{{.*}}.inc.u32
// PTX: atom{{.*}}.dec.u32
// SASS: {{ATOMG?}}.E.ADD.STRONG
// SASS: {{ATOMG?}}.E.AND.STRONG
// SASS: {{ATOMG?}}.E.MIN.S32.STRONG
// SASS: {{ATOMG?}}.E.MAX.STRONG
// SASS: {{ATOMG?}}.E.EXCH.STRONG
// SASS: {{ATOMG?}}.E.INC.STRONG
// SASS: {{ATOMG?}}.E.DEC.STRONG
KERNEL unscoped(int *words, int *v) {
  int *p = words + lane(), old = __nvvm_atom_add_gen_i(p, *v);
  old = __nvvm_atom_and_gen_i(p, old);
  old = __nvvm_atom_min_gen_i(p, old);
  old = __nvvm_atom_max_gen_ui((unsigned *)p, old);
  old = __nvvm_atom_xchg_gen_i(p, old);
  old = __nvvm_atom_inc_gen_ui((unsigned *)p, old);
  *v = __nvvm_atom_dec_gen_ui((unsigned *)p, old);
}

// CHECK-LABEL: block_and_system{{[(:]}}
// IR: {{atomicrmw add .*"block"|@llvm.nvvm.atomic.add.gen.i.cta}}
// IR: {{cmpxchg .*"block"|@llvm.nvvm.atomic.cas.gen.i.cta}}
// IR: {{atomicrmw xor .*i32 %[^ ]* monotonic|@llvm.nvvm.atomic.xor.gen.i.sys}}
// PTX: atom{{.*}}.cta{{.*}}.add.{{[su]}}32
// PTX: atom{{.*}}.cta{{.*}}.cas.b32
// PTX: atom{{.*}}.sys{{.*}}.xor.b32
// SASS: {{ATOMG?}}.E.ADD{{.*}}.STRONG.SM
// SASS: {{ATOMG?}}.E.CAS.STRONG.SM
// SASS: {{ATOMG?}}.E.XOR.STRONG.SYS
KERNEL block_and_system(int *p, int *v) {
  int old = __nvvm_atom_cta_add_gen_i(p + lane(), *v);
  old = __nvvm_atom_cta_cas_gen_i(p + lane(), old, 1);
  *v = __nvvm_atom_sys_xor_gen_i(p + lane(), old);
}

// CHECK-LABEL: fences{{[(:]}}
// IR: @llvm.nvvm.membar.cta
// IR: @llvm.nvvm.membar.gl
// IR: @llvm.nvvm.membar.sys
// PTX: membar.cta
// PTX: membar.gl
// PTX: membar.sys
// SASS: MEMBAR.SC.CTA
// SASS: MEMBAR.SC.GPU
// SASS: MEMBAR.SC.SYS
KERNEL fences(int *p) {
  *p = 1, __nvvm_membar_cta();
  *p = 2, __nvvm_membar_gl();
  *p = 3, __nvvm_membar_sys();
}
