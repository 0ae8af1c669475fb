// CUDA's integer atomicAdd family is native, and _block and _system give their scope. The scope of
// the plain forms and the ordering of atomicCAS have tests of their own.

// REQUIRES: cuda-headers
// RUN: %real_cuda --offload-arch=sm_90 -emit-llvm %s | %check_ir %s --check-prefix=IR
// RUN: %real_cuda --offload-arch=sm_80 %expand %s | %check_ir %s --check-prefix=IR
// RUN: %real_cuda --offload-arch=sm_80 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_80 < %t.ptx | %check_sass %s --check-prefix=SASS
// RUN: %real_cuda --offload-arch=sm_90 %s > %t.ptx
// RUN: %check_ptx %s --check-prefix=PTX < %t.ptx
// RUN: sass sm_90 < %t.ptx | %check_sass %s --check-prefix=SASS

// CHECK-LABEL: plain_u32{{[(:]}}
// IR: atomicrmw add ptr {{.*}}, i32
// IR: atomicrmw {{add|sub}} ptr {{.*}}, i32
// IR: atomicrmw and ptr {{.*}}, i32
// IR: atomicrmw or ptr {{.*}}, i32
// IR: atomicrmw xor ptr {{.*}}, i32
// IR: atomicrmw umin ptr {{.*}}, i32
// IR: atomicrmw umax ptr {{.*}}, i32
// IR: atomicrmw xchg ptr {{.*}}, i32
// IR: cmpxchg ptr {{.*}}, i32
// PTX: atom{{.*}}.add.{{[su]}}32
// PTX: atom{{.*}}.add.{{[su]}}32
// PTX: atom{{.*}}.and.b32
// PTX: atom{{.*}}.or.b32
// PTX: atom{{.*}}.xor.b32
// PTX: atom{{.*}}.min.u32
// PTX: atom{{.*}}.max.u32
// PTX: atom{{.*}}.exch.b32
// PTX: atom{{.*}}.cas.b32
// SASS: ATOMG.E.ADD.STRONG
// SASS: ATOMG.E.ADD.STRONG
// SASS: ATOMG.E.AND.STRONG
// SASS: ATOMG.E.OR.STRONG
// SASS: ATOMG.E.XOR.STRONG
// SASS: ATOMG.E.MIN.STRONG
// SASS: ATOMG.E.MAX.STRONG
// SASS: ATOMG.E.EXCH.STRONG
// SASS: ATOMG.E.CAS.STRONG
extern "C" __global__ void plain_u32(unsigned *p, unsigned *old) {
  p += threadIdx.x;
  unsigned v = *old;
  v = atomicAdd(p, v);
  v = atomicSub(p, v);
  v = atomicAnd(p, v);
  v = atomicOr(p, v);
  v = atomicXor(p, v);
  v = atomicMin(p, v);
  v = atomicMax(p, v);
  v = atomicExch(p, v);
  *old = atomicCAS(p, v, 1);
}

// CHECK-LABEL: plain_u64{{[(:]}}
// IR: atomicrmw add ptr {{.*}}, i64
// IR: atomicrmw and ptr {{.*}}, i64
// IR: atomicrmw or ptr {{.*}}, i64
// IR: atomicrmw xor ptr {{.*}}, i64
// IR: atomicrmw umin ptr {{.*}}, i64
// IR: atomicrmw umax ptr {{.*}}, i64
// IR: atomicrmw xchg ptr {{.*}}, i64
// IR: cmpxchg ptr {{.*}}, i64
// PTX: atom{{.*}}.add.{{[su]}}64
// PTX: atom{{.*}}.and.b64
// PTX: atom{{.*}}.or.b64
// PTX: atom{{.*}}.xor.b64
// PTX: atom{{.*}}.min.u64
// PTX: atom{{.*}}.max.u64
// PTX: atom{{.*}}.exch.b64
// PTX: atom{{.*}}.cas.b64
// SASS: ATOMG.E.ADD.64.STRONG
// SASS: ATOMG.E.AND.64.STRONG
// SASS: ATOMG.E.OR.64.STRONG
// SASS: ATOMG.E.XOR.64.STRONG
// SASS: ATOMG.E.MIN.64.STRONG
// SASS: ATOMG.E.MAX.64.STRONG
// SASS: ATOMG.E.EXCH.64.STRONG
// SASS: ATOMG.E.CAS.64.STRONG
extern "C" __global__ void plain_u64(unsigned long long *p, unsigned long long *old) {
  p += threadIdx.x;
  unsigned long long v = *old;
  v = atomicAdd(p, v);
  v = atomicAnd(p, v);
  v = atomicOr(p, v);
  v = atomicXor(p, v);
  v = atomicMin(p, v);
  v = atomicMax(p, v);
  v = atomicExch(p, v);
  *old = atomicCAS(p, v, 1);
}

// CHECK-LABEL: block_scope{{[(:]}}
// IR: {{atomicrmw add .*"block"|@llvm.nvvm.atomic.add.gen.i.cta}}
// IR: {{atomicrmw max .*"block"|@llvm.nvvm.atomic.max.gen.i.cta}}
// IR: {{atomicrmw xchg .*"block"|@llvm.nvvm.atomic.exch.gen.i.cta}}
// IR: {{cmpxchg .*"block"|@llvm.nvvm.atomic.cas.gen.i.cta}}
// PTX: atom{{.*}}.cta{{.*}}.add.{{[su]}}32
// PTX: atom{{.*}}.cta{{.*}}.max.s32
// PTX: atom{{.*}}.cta{{.*}}.exch.b32
// PTX: atom{{.*}}.cta{{.*}}.cas.b32
// SASS: {{ATOMG?}}.E.ADD{{(.S32)?}}.STRONG.SM
// SASS: {{ATOMG?}}.E.MAX.S32.STRONG.SM
// SASS: {{ATOMG?}}.E.EXCH.STRONG.SM
// SASS: {{ATOMG?}}.E.CAS.STRONG.SM
extern "C" __global__ void block_scope(int *p, int *old) {
  p += threadIdx.x;
  int v = atomicExch_block(p, atomicMax_block(p, atomicAdd_block(p, *old)));
  *old = atomicCAS_block(p, 0, v);
}

// CHECK-LABEL: system_scope{{[(:]}}
// IR: {{atomicrmw add .*i32 %[^ ]* monotonic|@llvm.nvvm.atomic.add.gen.i.sys}}
// IR: {{atomicrmw max .*i32 %[^ ]* monotonic|@llvm.nvvm.atomic.max.gen.i.sys}}
// IR: {{atomicrmw xchg .*i32 %[^ ]* monotonic|@llvm.nvvm.atomic.exch.gen.i.sys}}
// IR: {{cmpxchg .*i32 %[^ ]* monotonic|@llvm.nvvm.atomic.cas.gen.i.sys}}
// PTX: atom{{.*}}.sys{{.*}}.add.{{[su]}}32
// PTX: atom{{.*}}.sys{{.*}}.max.s32
// PTX: atom{{.*}}.sys{{.*}}.exch.b32
// PTX: atom{{.*}}.sys{{.*}}.cas.b32
// SASS: {{ATOMG?}}.E.ADD{{(.S32)?}}.STRONG.SYS
// SASS: {{ATOMG?}}.E.MAX.S32.STRONG.SYS
// SASS: {{ATOMG?}}.E.EXCH.STRONG.SYS
// SASS: {{ATOMG?}}.E.CAS.STRONG.SYS
extern "C" __global__ void system_scope(int *p, int *old) {
  p += threadIdx.x;
  int v = atomicExch_system(p, atomicMax_system(p, atomicAdd_system(p, *old)));
  *old = atomicCAS_system(p, 0, v);
}

// CHECK-LABEL: fences{{[(:]}}
// PTX: {{membar.cta|fence.*.cta}}
// PTX: {{membar.gl|fence.*.gpu}}
// PTX: {{membar.sys|fence.*.sys}}
// SASS: MEMBAR.SC.CTA
// SASS: MEMBAR.SC.GPU
// SASS: MEMBAR.SC.SYS
extern "C" __global__ void fences(int *p) {
  *p = 1, __threadfence_block();
  *p = 2, __threadfence();
  *p = 3, __threadfence_system();
}
