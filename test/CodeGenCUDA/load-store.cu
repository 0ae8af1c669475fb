// A relaxed load or store of up to 64 bits is one strong access of its own width, never a
// read-modify-write. PTX treats volatile as relaxed at system scope.

// RUN: %cuda --offload-arch=sm_90 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %cuda --offload-arch=sm_90 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %cuda --offload-arch=sm_75 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX \
// RUN:   '--implicit-check-not={{fence|membar|MEMBAR|CCTL}}' < %t.ptx
// RUN: sass sm_75 < %t.ptx \
// RUN:   | %check_sass %s --check-prefix=SASS '--implicit-check-not={{fence|membar|MEMBAR|CCTL}}'
// RUN: %cuda --offload-arch=sm_80 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX \
// RUN:   '--implicit-check-not={{fence|membar|MEMBAR|CCTL}}' < %t.ptx
// RUN: sass sm_80 < %t.ptx \
// RUN:   | %check_sass %s --check-prefix=SASS '--implicit-check-not={{fence|membar|MEMBAR|CCTL}}'
// RUN: %cuda --offload-arch=sm_90 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX \
// RUN:   '--implicit-check-not={{fence|membar|MEMBAR|CCTL}}' < %t.ptx
// RUN: sass sm_90 < %t.ptx \
// RUN:   | %check_sass %s --check-prefix=SASS '--implicit-check-not={{fence|membar|MEMBAR|CCTL}}'

#include "freestanding.h"

template <class T> DEVICE void copy(T *to, T *from) {
  __atomic_store_n(to + lane(), __atomic_load_n(from + lane(), __ATOMIC_RELAXED), __ATOMIC_RELAXED);
}

// CHECK-LABEL: copy_i8{{[(:]}}
// IR: load atomic i8, {{.*}} monotonic
// IR: store atomic i8 {{.*}} monotonic
// PTX: ld.{{relaxed.sys|volatile}}.global.{{[bu]}}8
// PTX: st.{{relaxed.sys|volatile}}.global.{{[bu]}}8
// SASS: LDG.E.U8.STRONG.SYS
// SASS: STG.E.U8.STRONG.SYS
KERNEL copy_i8(char *to, char *from) { copy(to, from); }

// CHECK-LABEL: copy_i16{{[(:]}}
// IR: load atomic i16, {{.*}} monotonic
// IR: store atomic i16 {{.*}} monotonic
// PTX: ld.{{relaxed.sys|volatile}}.global.{{[bu]}}16
// PTX: st.{{relaxed.sys|volatile}}.global.{{[bu]}}16
// SASS: LDG.E.U16.STRONG.SYS
// SASS: STG.E.U16.STRONG.SYS
KERNEL copy_i16(short *to, short *from) { copy(to, from); }

// CHECK-LABEL: copy_i32{{[(:]}}
// IR: load atomic i32, {{.*}} monotonic
// IR: store atomic i32 {{.*}} monotonic
// PTX: ld.{{relaxed.sys|volatile}}.global.{{[bu]}}32
// PTX: st.{{relaxed.sys|volatile}}.global.{{[bu]}}32
// SASS: LDG.E.STRONG.SYS
// SASS: STG.E.STRONG.SYS
KERNEL copy_i32(int *to, int *from) { copy(to, from); }

// CHECK-LABEL: copy_i64{{[(:]}}
// IR: load atomic i64, {{.*}} monotonic
// IR: store atomic i64 {{.*}} monotonic
// PTX: ld.{{relaxed.sys|volatile}}.global.{{[bu]}}64
// PTX: st.{{relaxed.sys|volatile}}.global.{{[bu]}}64
// SASS: LDG.E.64.STRONG.SYS
// SASS: STG.E.64.STRONG.SYS
KERNEL copy_i64(long *to, long *from) { copy(to, from); }
