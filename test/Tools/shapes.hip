// Data flow tells a retried CAS from one that is the algorithm, on every family of targets.
// Each `expect` comment is checked by inspect itself; comments.hip shows that a wrong one fails.
//
// RUN: %inspect %s --arch %families %bare | FileCheck %s
// CHECK-COUNT-7: {{^(gfx|sm_)[0-9a]+}}: 1 native, 9 cas-loop, 8 cas{{$}}

KERNEL void retry(unsigned *p, unsigned v) {
  unsigned seen = p[LANE], expected;
  do {
    expected = seen;
    seen = CAS(p + LANE, expected, expected * v); // atomcheck: expect cas-loop/source
  } while (seen != expected);
}

KERNEL void retry_that_reloads(volatile unsigned *p, unsigned v) {
  for (;;) {
    unsigned seen = p[LANE];
    if (CAS(p + LANE, seen, seen * v) == seen) // atomcheck: expect cas-loop/source
      break;
  }
}

KERNEL void retry_with_early_exit(int *p, int v) {
  for (int seen = p[LANE], expected; seen < v;) {
    expected = seen;
    seen = CAS(p + LANE, expected, v); // atomcheck: expect cas-loop/source
    if (seen == expected)
      break;
  }
}

// The outer loop moves the address; the inner one does not.
KERNEL void retry_within_a_sweep(unsigned *p, const int *index, int n) {
  for (int i = LANE; i < n; i += 64) {
    unsigned *at = p + index[i], seen = *at, expected;
    do {
      expected = seen;
      seen = CAS(at, expected, expected * 3); // atomcheck: expect cas-loop/source
    } while (seen != expected);
  }
}

// The CAS may alias the pointer, so each round loads the pointer again.
KERNEL void retry_through_memory(unsigned long long **table, unsigned v) {
  unsigned long long seen = 0, expected;
  do {
    expected = seen;
    seen = CAS(table[LANE], expected, expected * v + 1); // atomcheck: expect cas-loop/source
  } while (seen != expected);
}

KERNEL void retry_in_shared_memory(unsigned *out, unsigned v) {
  SHARED unsigned tile[64];
  unsigned *at = tile + out[LANE], seen = *at, expected;
  do {
    expected = seen;
    seen = CAS(at, expected, expected * v + 1); // atomcheck: expect cas-loop/source
  } while (seen != expected);
  out[LANE] = seen;
}

KERNEL void expanded(unsigned *p, unsigned v) {
  NAND(p + LANE, v); // atomcheck: expect cas-loop/compiler
}

KERNEL void narrow_cas(unsigned char *p, unsigned char a, unsigned char b) {
  CAS(p + LANE, a, b); // atomcheck: expect cas-loop/compiler
}

// On AMD, a loop over the lanes comes first and holds no atomic.
KERNEL void aggregated(int *p, const int *in) {
  ADD(p, in[LANE]); // atomcheck: expect native
}

KERNEL void expanded_at_one_address(unsigned *p, const unsigned *in) {
  NAND(p, in[LANE]); // atomcheck: expect cas-loop/compiler
}

KERNEL void alone(unsigned *p, unsigned a, unsigned b) {
  p[1] = CAS(p + LANE, a, b); // atomcheck: expect cas
}

KERNEL void lock(int *p) {
  while (CAS(p + LANE, 0, 1) != 0) { // atomcheck: expect cas
  }
}

KERNEL void lock_that_looks_first(volatile int *p) {
  while (p[LANE] != 0 || CAS(p + LANE, 0, 1) != 0) { // atomcheck: expect cas
  }
}

// What counts as unlocked is read in each round, but from another address.
KERNEL void lock_with_a_stored_token(int *p, volatile int *token) {
  for (int free = *token; CAS(p + LANE, free, -1) != free;) // atomcheck: expect cas
    free = *token;
}

KERNEL void probe(unsigned *table, const unsigned *keys, unsigned mask) {
  unsigned key = keys[LANE];
  for (unsigned slot = key & mask;; slot = (slot + 1) & mask) {
    unsigned seen = CAS(table + slot, ~0u, key); // atomcheck: expect cas
    if (seen == ~0u || seen == key)
      break;
  }
}

// The result feeds back, as in a retry, but it also moves the address.
KERNEL void union_find(int *parent, const int *from, int root) {
  for (int node = from[LANE]; node != root;) {
    int seen = CAS(parent + node, node, root); // atomcheck: expect cas
    if (seen == node)
      break;
    node = seen;
  }
}

// The loop has a fixed count and never looks at the outcome.
KERNEL void never_retried(unsigned *p, int n) {
  for (int i = 0; i < n; ++i) {
    unsigned seen = p[LANE];
    CAS(p + LANE, seen, seen + i); // atomcheck: expect cas
  }
}

KERNEL void once_for_each_element(unsigned *p, int n) {
  for (int i = LANE; i < n; i += 64)
    if (unsigned seen = p[i]; CAS(p + i, seen, seen * 3) != seen) // atomcheck: expect cas
      break;
}
