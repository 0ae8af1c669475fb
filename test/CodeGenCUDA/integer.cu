// 32- and 64-bit add, sub, and, or, xor, min, max and exchange are each one instruction in global
// memory, as the PTX manual's atom lists them. Sub is an add of the negated operand. Shared memory
// has the 32-bit ones; of the 64-bit ones it has only exchange, and ptxas loops for the rest.

// RUN: %cuda --offload-arch=sm_90 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %cuda --offload-arch=sm_80 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %cuda --offload-arch=sm_90 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %cuda --offload-arch=sm_75 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_75 < %t.ptx | %check_sass %s --check-prefix=SASS
// RUN: %cuda --offload-arch=sm_80 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_80 < %t.ptx | %check_sass %s --check-prefix=SASS
// RUN: %cuda --offload-arch=sm_90 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_90 < %t.ptx | %check_sass %s --check-prefix=SASS

#include "integer_ops.h"

// CHECK-LABEL: global_i32{{[(:]}}
// IR: atomicrmw add ptr {{.*}} monotonic, align 4
// IR: atomicrmw sub ptr {{.*}} monotonic, align 4
// IR: atomicrmw and ptr {{.*}} monotonic, align 4
// IR: atomicrmw or ptr {{.*}} monotonic, align 4
// IR: atomicrmw xor ptr {{.*}} monotonic, align 4
// IR: atomicrmw min ptr {{.*}} monotonic, align 4
// IR: atomicrmw max ptr {{.*}} monotonic, align 4
// IR: atomicrmw umin ptr {{.*}} monotonic, align 4
// IR: atomicrmw umax ptr {{.*}} monotonic, align 4
// IR: atomicrmw xchg ptr {{.*}} monotonic, align 4
// PTX: atom{{.*}}.global.add.u32
// PTX: atom{{.*}}.global.add.u32
// PTX: atom{{.*}}.global.and.b32
// PTX: atom{{.*}}.global.or.b32
// PTX: atom{{.*}}.global.xor.b32
// PTX: atom{{.*}}.global.min.s32
// PTX: atom{{.*}}.global.max.s32
// PTX: atom{{.*}}.global.min.u32
// PTX: atom{{.*}}.global.max.u32
// PTX: atom{{.*}}.global.exch.b32
// SASS: ATOMG.E.ADD.STRONG.GPU
// SASS: ATOMG.E.ADD.STRONG.GPU
// SASS: ATOMG.E.AND.STRONG.GPU
// SASS: ATOMG.E.OR.STRONG.GPU
// SASS: ATOMG.E.XOR.STRONG.GPU
// SASS: ATOMG.E.MIN.S32.STRONG.GPU
// SASS: ATOMG.E.MAX.S32.STRONG.GPU
// SASS: ATOMG.E.MIN.STRONG.GPU
// SASS: ATOMG.E.MAX.STRONG.GPU
// SASS: ATOMG.E.EXCH.STRONG.GPU
KERNEL global_i32(int *p, int *old) { *old = every_integer_op(p + lane(), *old); }

// CHECK-LABEL: global_i64{{[(:]}}
// IR: atomicrmw add ptr {{.*}} monotonic, align 8
// IR: atomicrmw sub ptr {{.*}} monotonic, align 8
// IR: atomicrmw and ptr {{.*}} monotonic, align 8
// IR: atomicrmw or ptr {{.*}} monotonic, align 8
// IR: atomicrmw xor ptr {{.*}} monotonic, align 8
// IR: atomicrmw min ptr {{.*}} monotonic, align 8
// IR: atomicrmw max ptr {{.*}} monotonic, align 8
// IR: atomicrmw umin ptr {{.*}} monotonic, align 8
// IR: atomicrmw umax ptr {{.*}} monotonic, align 8
// IR: atomicrmw xchg ptr {{.*}} monotonic, align 8
// PTX: atom{{.*}}.global.add.u64
// PTX: atom{{.*}}.global.add.u64
// PTX: atom{{.*}}.global.and.b64
// PTX: atom{{.*}}.global.or.b64
// PTX: atom{{.*}}.global.xor.b64
// PTX: atom{{.*}}.global.min.s64
// PTX: atom{{.*}}.global.max.s64
// PTX: atom{{.*}}.global.min.u64
// PTX: atom{{.*}}.global.max.u64
// PTX: atom{{.*}}.global.exch.b64
// SASS: ATOMG.E.ADD.64.STRONG.GPU
// SASS: ATOMG.E.ADD.64.STRONG.GPU
// SASS: ATOMG.E.AND.64.STRONG.GPU
// SASS: ATOMG.E.OR.64.STRONG.GPU
// SASS: ATOMG.E.XOR.64.STRONG.GPU
// SASS: ATOMG.E.MIN.S64.STRONG.GPU
// SASS: ATOMG.E.MAX.S64.STRONG.GPU
// SASS: ATOMG.E.MIN.64.STRONG.GPU
// SASS: ATOMG.E.MAX.64.STRONG.GPU
// SASS: ATOMG.E.EXCH.64.STRONG.GPU
KERNEL global_i64(long *p, long *old) { *old = every_integer_op(p + lane(), *old); }

// CHECK-LABEL: shared_i32{{[(:]}}
// IR: atomicrmw add ptr {{.*}} monotonic, align 4
// IR: atomicrmw sub ptr {{.*}} monotonic, align 4
// IR: atomicrmw and ptr {{.*}} monotonic, align 4
// IR: atomicrmw or ptr {{.*}} monotonic, align 4
// IR: atomicrmw xor ptr {{.*}} monotonic, align 4
// IR: atomicrmw min ptr {{.*}} monotonic, align 4
// IR: atomicrmw max ptr {{.*}} monotonic, align 4
// IR: atomicrmw umin ptr {{.*}} monotonic, align 4
// IR: atomicrmw umax ptr {{.*}} monotonic, align 4
// IR: atomicrmw xchg ptr {{.*}} monotonic, align 4
// PTX: atom{{.*}}.shared.add.u32
// PTX: atom{{.*}}.shared.add.u32
// PTX: atom{{.*}}.shared.and.b32
// PTX: atom{{.*}}.shared.or.b32
// PTX: atom{{.*}}.shared.xor.b32
// PTX: atom{{.*}}.shared.min.s32
// PTX: atom{{.*}}.shared.max.s32
// PTX: atom{{.*}}.shared.min.u32
// PTX: atom{{.*}}.shared.max.u32
// PTX: atom{{.*}}.shared.exch.b32
// SASS: ATOMS.ADD R
// SASS: ATOMS.ADD R
// SASS: ATOMS.AND R
// SASS: ATOMS.OR R
// SASS: ATOMS.XOR R
// SASS: ATOMS.MIN.S32 R
// SASS: ATOMS.MAX.S32 R
// SASS: ATOMS.MIN R
// SASS: ATOMS.MAX R
// SASS: ATOMS.EXCH R
KERNEL shared_i32(int *old) { *old = every_integer_op(shared_slot<int>(), *old); }

// CHECK-LABEL: shared_i64{{[(:]}}
// IR: atomicrmw add ptr {{.*}} monotonic, align 8
// IR: atomicrmw sub ptr {{.*}} monotonic, align 8
// IR: atomicrmw and ptr {{.*}} monotonic, align 8
// IR: atomicrmw or ptr {{.*}} monotonic, align 8
// IR: atomicrmw xor ptr {{.*}} monotonic, align 8
// IR: atomicrmw min ptr {{.*}} monotonic, align 8
// IR: atomicrmw max ptr {{.*}} monotonic, align 8
// IR: atomicrmw umin ptr {{.*}} monotonic, align 8
// IR: atomicrmw umax ptr {{.*}} monotonic, align 8
// IR: atomicrmw xchg ptr {{.*}} monotonic, align 8
// PTX: atom{{.*}}.shared.add.u64
// PTX: atom{{.*}}.shared.add.u64
// PTX: atom{{.*}}.shared.and.b64
// PTX: atom{{.*}}.shared.or.b64
// PTX: atom{{.*}}.shared.xor.b64
// PTX: atom{{.*}}.shared.min.s64
// PTX: atom{{.*}}.shared.max.s64
// PTX: atom{{.*}}.shared.min.u64
// PTX: atom{{.*}}.shared.max.u64
// PTX: atom{{.*}}.shared.exch.b64
// SASS-COUNT-9: ATOMS.CAST.SPIN.64
// SASS: BRA {{.*}} // backward
// SASS: ATOMS.EXCH.64
KERNEL shared_i64(long *old) { *old = every_integer_op(shared_slot<long>(), *old); }

// CHECK-LABEL: generic_i32{{[(:]}}
// IR: atomicrmw add ptr {{.*}} monotonic, align 4
// IR: atomicrmw sub ptr {{.*}} monotonic, align 4
// IR: atomicrmw and ptr {{.*}} monotonic, align 4
// IR: atomicrmw or ptr {{.*}} monotonic, align 4
// IR: atomicrmw xor ptr {{.*}} monotonic, align 4
// IR: atomicrmw min ptr {{.*}} monotonic, align 4
// IR: atomicrmw max ptr {{.*}} monotonic, align 4
// IR: atomicrmw umin ptr {{.*}} monotonic, align 4
// IR: atomicrmw umax ptr {{.*}} monotonic, align 4
// IR: atomicrmw xchg ptr {{.*}} monotonic, align 4
// PTX: atom{{.*}}.add.u32
// PTX: atom{{.*}}.add.u32
// PTX: atom{{.*}}.and.b32
// PTX: atom{{.*}}.or.b32
// PTX: atom{{.*}}.xor.b32
// PTX: atom{{.*}}.min.s32
// PTX: atom{{.*}}.max.s32
// PTX: atom{{.*}}.min.u32
// PTX: atom{{.*}}.max.u32
// PTX: atom{{.*}}.exch.b32
// SASS: ATOM.E.ADD.STRONG.GPU
// SASS: ATOM.E.ADD.STRONG.GPU
// SASS: ATOM.E.AND.STRONG.GPU
// SASS: ATOM.E.OR.STRONG.GPU
// SASS: ATOM.E.XOR.STRONG.GPU
// SASS: ATOM.E.MIN.S32.STRONG.GPU
// SASS: ATOM.E.MAX.S32.STRONG.GPU
// SASS: ATOM.E.MIN.STRONG.GPU
// SASS: ATOM.E.MAX.STRONG.GPU
// SASS: ATOM.E.EXCH.STRONG.GPU
KERNEL generic_i32(int **p, int *old) { *old = every_integer_op(generic_slot(p), *old); }
