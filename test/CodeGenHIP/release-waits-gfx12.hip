// On gfx12 a release waits for its write-back before the atomic. AMDGPUUsage puts s_wait_storecnt
// after global_wb, and it is needed even where this wave has no access in flight: the write-back
// also carries what other waves wrote before a barrier.

// RUN: %hip --offload-arch=gfx1201 %s | %check_isa %s --check-prefix=ISA

#include "freestanding.h"

// CHECK-LABEL: publish{{[(:]}}
// ISA: global_wb scope:SCOPE_SYS
// ISA: s_wait_storecnt{{(_dscnt)?}} 0x0
// ISA: global_atomic_add
KERNEL publish(int *flag) { __atomic_fetch_add(flag + lane(), 1, __ATOMIC_RELEASE); }
