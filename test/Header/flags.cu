// The header compiles without a warning in both passes, at -O0, under C++20, before the vendor's
// headers, and beside their overloads; with HIP it links with no undefined symbol.
// REQUIRES: cuda-headers, hip-headers, ptxas, ld.lld
// DEFINE: %{warn} = -Wall -Wextra -Wshadow -Werror -I%include
// RUN: %cuda %{warn} -std=c++20 --cuda-gpu-arch=sm_75 -c %s -o %t.cubin
// RUN: %clang -x cuda %cuda_headers %{warn} -std=c++20 --cuda-host-only -fsyntax-only %s
// RUN: %clang -x hip %hip_headers %{warn} -std=c++20 --cuda-host-only -fsyntax-only %s
// RUN: %hip -O0 --offload-arch=gfx90a --offload-arch=gfx1100 -c %s -o %t.hipfb
// RUN: %hip -O0 --offload-arch=gfx90a -S -emit-llvm %s -o - | FileCheck %s
// RUN: %if nvcc %{ %nvcc -std=c++20 -G -Werror all-warnings -I%include -arch=sm_90 -c %s -o %t.o %}

// CHECK: define {{.*}}@_Z{{.*}}use
// CHECK-NOT: declare {{.*}}atomcheck

#include <atomcheck/atomics.h>

#include "Inputs/types.h"
#include <utility>

using namespace atomcheck;

template <class T> __global__ void use(T *p) {
  fetch_sub(p, p[1]);
  fetch_max(p, p[1], order::acq_rel);
  scatter_add(p, 9, threadIdx.x, p[1]);
  compare_exchange(p, p[1], p[2]);
  fetch_update(p, [](T old) { return old; });
}

__global__ void beside_the_vendor(unsigned *p) { atomicAdd(p, fetch_inc(p, 7) + max(p[1], 1u)); }

template __global__ void use(char16_t *);
template __global__ void use(__half *);
template __global__ void use(double *);
template __global__ void use(uchar4 *);
#ifndef __NVCC__
template __global__ void use(__bf16 *);
#endif
