// A site is one atomic in one instantiation: copies fold, and template instances stay apart.
//
// RUN: %inspect %s --arch gfx90a,sm_90 --format json %bare > %t.json
// RUN: FileCheck %s --implicit-check-not='"lowering":"unknown"' < %t.json
// RUN: %python -m json.tool %t.json > /dev/null

// CHECK:      "schema": 1,
// CHECK-NEXT: "toolchain": {
// CHECK:      "compiler": "clang {{[0-9]+}}.

KERNEL void unrolled(int *p) {
#pragma unroll
  for (int i = 0; i < 3; ++i)
    // CHECK: {"arch":"gfx90a",{{.*}}"kernel":"unrolled","frames":[{"file":"{{[^"]*}}sites.hip","line":[[@LINE+3]],
    // CHECK-SAME: "op":"add","type":"i32","space":"global","scope":"device","ordering":"relaxed","lowering":"native","origin":null,"instructions":["global_atomic_add","global_atomic_add","global_atomic_add"]
    // CHECK-NEXT: {"arch":"sm_90",{{.*}}"kernel":"unrolled",{{.*}}"instructions":["[[ADD:[A-Z]+.E.ADD.STRONG.[A-Z]+]]","[[ADD]]","[[ADD]]"]
    ADD(p + LANE + 64 * i, 1);
}

template <class T> DEVICE inline void bump(T *p) {
  // CHECK-NEXT: "gfx90a",{{.*}}"line":[[@LINE+4]],{{.*}}"line":[[@LINE+8]],{{.*}}"type":"i32",{{.*}}"lowering":"native"
  // CHECK-NEXT: "gfx90a",{{.*}}"line":[[@LINE+3]],{{.*}}"line":[[@LINE+7]],{{.*}}"type":"i8",{{.*}}"lowering":"cas-loop","origin":"compiler",{{.*}}"cause":"width"
  // CHECK-NEXT: "sm_90",{{.*}}"type":"i32",{{.*}}"lowering":"native"
  // CHECK-NEXT: "sm_90",{{.*}}"type":"i8",{{.*}}"lowering":"cas-loop","origin":"compiler"
  ADD(p + LANE, T(1));
}

// Both instances are inlined at the same line and column.
template <class... T> __attribute__((global)) void instances(T *...p) { (bump(p), ...); }
template __attribute__((global)) void instances(int *, char *);

// The two arms become one instruction, which takes the line of one of them.
KERNEL void merged(int *a, int *b, const int *which) {
  // CHECK: "gfx90a",{{.*}}"kernel":"merged",{{.*}}"line":[[@LINE+3]],{{.*}}"lowering":"native"
  // CHECK: "sm_90",{{.*}}"kernel":"merged",{{.*}}"lowering":"native"
  if (which[LANE])
    ADD(a + LANE, 1);
  else
    ADD(b + LANE, 1);
}

KERNEL void generic(unsigned long long *addresses, float v) {
  // CHECK: "sm_90",{{.*}}"kernel":"generic",{{.*}}"space":"generic",{{.*}}"lowering":"mixed","origin":"assembler"
  // CHECK-SAME: "paths":[{"space":"global","lowering":"native"},{"space":"shared","lowering":"cas-loop"},{"space":"private","lowering":"non-atomic"}]
  // CHECK-SAME: "cause":"generic-pointer"
  ADD((float *)addresses[LANE], v);
}

KERNEL void on_the_stack(int *out) {
  int own[4] = {out[0], out[1], out[2], out[3]};
  // CHECK-COUNT-2: "kernel":"on_the_stack",{{.*}}"space":"private",{{.*}}"lowering":"non-atomic"
  ADD(own + (LANE & 3), 1);
  out[LANE] = own[out[4] & 3];
}

KERNEL void publish(int *flag, int *data) {
  // CHECK-COUNT-2: "kernel":"publish",{{.*}}"op":"load",{{.*}}"ordering":"acquire","lowering":"native",{{.*}}"emitted_ordering":"acquire"
  data[LANE] = __atomic_load_n(flag + LANE, __ATOMIC_ACQUIRE);
  // CHECK-COUNT-2: "kernel":"publish",{{.*}}"op":"fence",{{.*}}"lowering":"native"
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  // CHECK-COUNT-2: "kernel":"publish",{{.*}}"op":"store",{{.*}}"ordering":"release","lowering":"native",{{.*}}"emitted_ordering":"release"
  __atomic_store_n(flag + LANE, 1, __ATOMIC_RELEASE);
}

// The IR does not show what inline assembly holds; the machine code does.
KERNEL void assembly(int *p) {
  // CHECK-COUNT-2: "kernel":"assembly",{{.*}}"line":{{.*}}"op":"xor",{{.*}}"lowering":"native"
#ifdef __AMDGCN__
  asm volatile("global_atomic_xor %0, %1, off" ::"v"(p + LANE), "v"(1));
#else
  asm volatile("red.global.xor.b32 [%0], 1;" ::"l"(p + LANE));
#endif
}

DEVICE int atomic_from_elsewhere(int *p);
#ifdef __AMDGCN__
KERNEL void unresolved(int *p) {
  // CHECK: "kernel":"unresolved",{{.*}}"lowering":"call",{{.*}}atomic_from_elsewhere
  p[1] = atomic_from_elsewhere(p);
}
#endif
