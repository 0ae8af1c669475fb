// Float add, min and max on LDS through Clang's AMDGPU builtins. HIP only; needs no vendor header.
// Each takes a generic pointer that must point into LDS, and returns the old value.

#pragma once

using LdsFloat = __attribute__((address_space(3))) float;

// Ordering 0 is relaxed and scope 0 is the system; the last argument is `volatile`.
__attribute__((device)) inline float lds_add(float *p, float v) {
  return __builtin_amdgcn_ds_faddf((LdsFloat *)p, v, 0, 0, false);
}

__attribute__((device)) inline float lds_min(float *p, float v) {
  return __builtin_amdgcn_ds_fminf((LdsFloat *)p, v, 0, 0, false);
}

__attribute__((device)) inline float lds_max(float *p, float v) {
  return __builtin_amdgcn_ds_fmaxf((LdsFloat *)p, v, 0, 0, false);
}
