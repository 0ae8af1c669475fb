// Each rule fires on its fault, and not on the correct code beside it.
//
// RUN: %inspect %s --arch gfx942 %bare | FileCheck %s --implicit-check-not=warning:
// RUN: %inspect %s --arch gfx1201 %bare | FileCheck %s --check-prefix=RDNA
// RUN: %inspect %s --arch sm_90 %bare | FileCheck %s --implicit-check-not=warning:
// RDNA-NOT: native f64 add would do
// RDNA: native i64 add would do

#define RETRY(word, next)                                                                          \
  for (auto seen = *(word), old = seen; (seen = CAS(word, old, next)) != old; old = seen)

KERNEL void add_f64(unsigned long long *p, double v) {
  // CHECK: findings.hip:[[@LINE+1]]:{{.*}}warning: this loop does what one native f64 add would do {{.*}}[hidden-native]
  RETRY(p + LANE, AS(unsigned long long, AS(double, old) + v));
}

KERNEL void add_i64(unsigned long long *p, unsigned long long v) {
  // CHECK: findings.hip:[[@LINE+1]]:{{.*}}warning: {{.*}}native i64 add
  RETRY(p + LANE, old + v);
}

KERNEL void or_i32(unsigned *p, unsigned v) {
  // CHECK: findings.hip:[[@LINE+1]]:{{.*}}warning: {{.*}}native i32 or
  RETRY(p + LANE, old | v);
}

// No instruction does any of these.
KERNEL void multiply(unsigned *p, float v) { RETRY(p + LANE, AS(unsigned, AS(float, old) * v)); }
KERNEL void subtract_from(unsigned *p, unsigned v) { RETRY(p + LANE, v - old); }
KERNEL void twice(unsigned *p, float v) { RETRY(p + LANE, AS(unsigned, AS(float, old) * 2.5f + v)); }
KERNEL void two_halves(unsigned long long *p, unsigned a, unsigned b) {
  RETRY(p + LANE, (unsigned long long)(unsigned(old >> 32) + a) << 32 | (unsigned(old) + b));
}
KERNEL void bounded_add(unsigned *p, unsigned v, unsigned limit) {
  for (unsigned old = p[LANE], seen; old < limit && (seen = CAS(p + LANE, old, old + v)) != old;)
    old = seen;
}

KERNEL void hangs_on_nan(unsigned *p, float v) {
  float seen = AS(float, p[LANE]), old;
  do {
    old = seen;
    // CHECK: findings.hip:[[@LINE+1]]:{{.*}}warning: this loop compares floats{{.*}}[float-compare-exit]
    seen = AS(float, CAS(p + LANE, AS(unsigned, old), AS(unsigned, old * v)));
  } while (seen != old);
}

// A NaN fails the first test, so this one ends.
KERNEL void maximum(unsigned *p, float v) {
  for (float old = AS(float, p[LANE]); old < v;) {
    float seen = AS(float, CAS(p + LANE, AS(unsigned, old), AS(unsigned, v)));
    if (seen == old)
      break;
    old = seen;
  }
}

KERNEL void misaligned(short *p, short v) {
  unsigned *word = (unsigned *)(p + LANE);
  // CHECK: findings.hip:[[@LINE+1]]:{{.*}}warning: this 4-byte CAS {{.*}}[cas-wider-than-element]
  RETRY(word, (old & 0xffff0000u) | (unsigned short)(old + v));
}

KERNEL void masked(short *p, short v) {
  unsigned long long address = (unsigned long long)(p + LANE);
  unsigned *word = (unsigned *)((char *)(p + LANE) - (address & 2)), shift = (address & 2) * 8;
  RETRY(word, (old & ~(0xffffu << shift)) | ((old >> shift) + v & 0xffffu) << shift);
}

KERNEL void even_only(short *p, short v) {
  if (LANE & 1)
    return;
  RETRY((unsigned *)(p + LANE), (old & 0xffff0000u) | (unsigned short)(old + v));
}

// The caller promises an even index, and the element is the pair.
KERNEL void pair(short *p, const int *even, unsigned v) {
  unsigned *word = (unsigned *)(p + even[LANE]);
  RETRY(word, old * v);
}
