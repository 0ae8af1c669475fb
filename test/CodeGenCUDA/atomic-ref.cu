// cuda::atomic_ref keeps its scope and ordering under every compiler, since libcu++ writes the PTX
// itself. Its 16-bit add and its float max are loops in the header.

// REQUIRES: cuda-headers
// RUN: %real_cuda --offload-arch=sm_90 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %real_cuda --offload-arch=sm_80 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_80 < %t.ptx | %check_sass %s --check-prefix=SASS
// RUN: %real_cuda --offload-arch=sm_90 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_90 < %t.ptx | %check_sass %s --check-prefix=SASS

#include <cuda/atomic>

using cuda::atomic_ref;
using cuda::memory_order_acq_rel, cuda::memory_order_relaxed;
using cuda::memory_order_acquire, cuda::memory_order_release;
using cuda::thread_scope_block, cuda::thread_scope_device, cuda::thread_scope_system;

// CHECK-LABEL: relaxed_block{{[(:]}}
// IR: asm {{.*}}atom.add.relaxed.cta
// PTX: atom.add.relaxed.cta.{{[su]}}32
// SASS-NOT: MEMBAR
// SASS: {{ATOMG?}}.E.ADD{{.*}}.STRONG.SM
extern "C" __global__ void relaxed_block(int *p, int *v) {
  *v = atomic_ref<int, thread_scope_block>(p[threadIdx.x]).fetch_add(*v, memory_order_relaxed);
}

// CHECK-LABEL: acq_rel_device{{[(:]}}
// IR: asm {{.*}}atom.or.acq_rel.gpu
// PTX: atom.or.acq_rel.gpu.b32
// SASS: MEMBAR.ALL.GPU
// SASS: {{ATOMG?}}.E.OR.STRONG.GPU
// SASS: CCTL.IVALL
extern "C" __global__ void acq_rel_device(int *p, int *v) {
  *v = atomic_ref<int, thread_scope_device>(p[threadIdx.x]).fetch_or(*v, memory_order_acq_rel);
}

// CHECK-LABEL: seq_cst_system{{[(:]}}
// IR: asm {{.*}}fence.sc.sys
// PTX: fence.sc.sys
// PTX: atom.exch.acquire.sys.b32
// SASS: MEMBAR.SC.SYS
// SASS: {{ATOMG?}}.E.EXCH.STRONG.SYS
// SASS: CCTL.IVALL
extern "C" __global__ void seq_cst_system(int *p, int *v) {
  *v = atomic_ref<int, thread_scope_system>(p[threadIdx.x]).exchange(*v);
}

// CHECK-LABEL: load_and_store{{[(:]}}
// PTX: ld.acquire.gpu.b64
// PTX: st.release.gpu.b64
// SASS: {{LDG?}}.E.64.STRONG.GPU
// SASS: CCTL.IVALL
// SASS: MEMBAR.ALL.GPU
// SASS: {{STG?}}.E.64.STRONG.GPU
extern "C" __global__ void load_and_store(long *p) {
  atomic_ref<long, thread_scope_device> word(p[threadIdx.x]);
  word.store(word.load(memory_order_acquire) + 1, memory_order_release);
}

// CHECK-LABEL: add_i16{{[(:]}}
// PTX: atom.cas.relaxed.gpu.b32
// SASS: {{ATOMG?}}.E.CAS.STRONG.GPU
// SASS: BRA {{.*}} // backward
extern "C" __global__ void add_i16(short *p, short *v) {
  *v = atomic_ref<short, thread_scope_device>(p[threadIdx.x]).fetch_add(*v, memory_order_relaxed);
}

// CHECK-LABEL: max_f32{{[(:]}}
// PTX: atom.cas.relaxed.gpu.b32
// SASS: {{ATOMG?}}.E.CAS.STRONG.GPU
// SASS: BRA {{.*}} // backward
extern "C" __global__ void max_f32(float *p, float *v) {
  *v = atomic_ref<float, thread_scope_device>(p[threadIdx.x]).fetch_max(*v, memory_order_relaxed);
}
