// On gfx90a and gfx942 a release waits for its L2 write-back before the atomic. AMDGPUUsage puts
// s_waitcnt vmcnt(0) after buffer_wbl2, and it is needed even where this wave has no access in
// flight: the write-back also carries what other waves wrote before a barrier.

// RUN: %hip --offload-arch=gfx90a %s | %check_isa %s --check-prefix=ISA
// RUN: %hip --offload-arch=gfx942 %s | %check_isa %s --check-prefix=ISA

#include "freestanding.h"

// CHECK-LABEL: publish{{[(:]}}
// ISA: buffer_wbl2
// ISA: s_waitcnt vmcnt(0)
// ISA: global_atomic_add
KERNEL publish(int *flag) { __atomic_fetch_add(flag + lane(), 1, __ATOMIC_RELEASE); }
