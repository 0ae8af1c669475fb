// Supplies what HIP 6.4 and older headers expect from the compiler and newer Clangs no longer
// give. Force-included in every compile on real HIP headers. Nothing here concerns an atomic.

#ifndef ATOMCHECK_COMPAT_HIP_H
#define ATOMCHECK_COMPAT_HIP_H
#pragma clang system_header

// Predefined until Clang 21. These are each target's default; under -mwavefrontsize64, define it.
#ifndef __AMDGCN_WAVEFRONT_SIZE
#if !defined(__AMDGCN__) || defined(__GFX7__) || defined(__GFX8__) || defined(__GFX9__)
#define __AMDGCN_WAVEFRONT_SIZE 64
#else
#define __AMDGCN_WAVEFRONT_SIZE 32
#endif
#endif

// Device library routines that Clang's runtime wrapper declared until Clang 22.
#if __clang_major__ >= 23 && defined(__CLANG_HIP_RUNTIME_WRAPPER_INCLUDED__)
#define ATOMCHECK_UNARY(Name)                                                                      \
  __device__ _Float16 __ocml_##Name##_f16(_Float16);                                               \
  __device__ __2f16 __ocml_##Name##_2f16(__2f16);                                                  \
  __device__ float __ocml_##Name##_f32(float);                                                     \
  __device__ double __ocml_##Name##_f64(double);

extern "C" {
ATOMCHECK_UNARY(ceil)
ATOMCHECK_UNARY(cos)
ATOMCHECK_UNARY(exp)
ATOMCHECK_UNARY(exp10)
ATOMCHECK_UNARY(exp2)
ATOMCHECK_UNARY(fabs)
ATOMCHECK_UNARY(floor)
ATOMCHECK_UNARY(log)
ATOMCHECK_UNARY(log10)
ATOMCHECK_UNARY(log2)
ATOMCHECK_UNARY(rint)
ATOMCHECK_UNARY(rsqrt)
ATOMCHECK_UNARY(sin)
ATOMCHECK_UNARY(sqrt)
ATOMCHECK_UNARY(trunc)
__device__ _Float16 __ocml_fma_f16(_Float16, _Float16, _Float16);
__device__ __2f16 __ocml_fma_2f16(__2f16, __2f16, __2f16);
__device__ float __ocml_fma_f32(float, float, float);
__device__ int __ocml_isinf_f16(_Float16);
__device__ __2i16 __ocml_isinf_2f16(__2f16);
__device__ int __ocml_isnan_f16(_Float16);
__device__ __2i16 __ocml_isnan_2f16(__2f16);
__device__ float __ockl_fdot2(__2f16, __2f16, float, bool);
}

#undef ATOMCHECK_UNARY
#endif

#endif // ATOMCHECK_COMPAT_HIP_H
