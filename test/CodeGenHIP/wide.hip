// A 128-bit atomic is refused or left to a library, and never split into two halves. No target here
// has an instruction that wide. HIP makes the front end's warning an error; past that, the backend
// stops too, or in older releases emits a call.

// RUN: not %hip --offload-arch=gfx942 %s 2>&1 | FileCheck %s --check-prefix=DEFAULT
// RUN: %hip --offload-arch=gfx942 -Wno-atomic-alignment -emit-llvm %s \
// RUN:   | %check_ir %s --check-prefix=IR
// DEFINE: %{forced} = %if clang-ge-21 %{ not %} %hip -Wno-atomic-alignment %s 2>&1
// RUN: %{forced} --offload-arch=gfx942 %expand | FileCheck %s --check-prefix=FORCED
// RUN: %{forced} --offload-arch=gfx90a | FileCheck %s --check-prefix=FORCED
// RUN: %{forced} --offload-arch=gfx942 | FileCheck %s --check-prefix=FORCED

#include "freestanding.h"

// CHECK-LABEL: exchange_i128{{[(:]}}
// DEFAULT: error: large atomic operation
// IR: atomicrmw xchg ptr addrspace(1) {{.*}}, i128 {{.*}} monotonic, align 16
// FORCED-NOT: {{global|flat}}_atomic
// FORCED: {{error: .*unsupported (atomic|cmpxchg)|__atomic_exchange}}
// FORCED-NOT: {{global|flat}}_atomic
KERNEL exchange_i128(__int128 *p, __int128 *v) {
  *v = __scoped_atomic_exchange_n(p + lane(), *v, RELAXED_DEVICE);
}
