// Writes a case of the catalogue as HIP or CUDA source.
#include "Catalogue/Catalogue.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace atomcheck {
namespace {

/// Indexed by `Scope`.
struct ScopeSpelling {
  StringLiteral Scoped, Hip, Amdgcn, Nvvm, Vendor, Libcu;
};
constexpr ScopeSpelling Scopes[] = {
    {"", "", "", "", "", ""},
    {"SINGLE", "SINGLETHREAD", "singlethread", "", "", "thread"},
    {"WVFRNT", "WAVEFRONT", "wavefront", "", "", ""},
    {"WRKGRP", "WORKGROUP", "workgroup", "_cta", "_block", "block"},
    {"CLUSTR", "CLUSTER", "cluster", "", "", ""},
    {"DEVICE", "AGENT", "agent", "", "", "device"},
    {"SYSTEM", "SYSTEM", "", "_sys", "_system", "system"},
};

const ScopeSpelling &scope(const Case &C) { return Scopes[static_cast<unsigned>(C.Scope)]; }

std::string order(Ordering O) { return "__ATOMIC_" + name(O).upper(); }

/// What a CAS that fails may still order.
Ordering failureOrder(Ordering O) {
  if (O == Ordering::Release)
    return Ordering::Relaxed;
  return O == Ordering::AcqRel ? Ordering::Acquire : O;
}

/// The GNU builtins and their scoped twins, which take `Tail` as a last argument.
std::string builtin(const Case &C, StringRef Prefix, const std::string &Tail) {
  std::string Rest = order(C.Order) + Tail;
  // HIP's builtins take values where GNU's take pointers.
  bool ByValue = C.Spelled == Spelling::Hip;
  switch (C.Operation) {
  case Op::Fence:
    return formatv("({0}thread_fence({1}), v)", Prefix, Rest);
  case Op::Load:
    return ByValue ? formatv("{0}load(p, {1})", Prefix, Rest).str()
                   : formatv("({{ T r; {0}load(p, &r, {1}); r; })", Prefix, Rest).str();
  case Op::Store:
    return formatv("({0}store(p, {1}v, {2}), v)", Prefix, ByValue ? "" : "&", Rest);
  case Op::Xchg:
    return ByValue ? formatv("{0}exchange(p, v, {1})", Prefix, Rest).str()
                   : formatv("({{ T r; {0}exchange(p, &v, &r, {1}); r; })", Prefix, Rest).str();
  case Op::Cas:
    return formatv("({{ T e = c; {0}compare_exchange{1}, {2}, {3}{4}); e; })", Prefix,
                   ByValue ? "_strong(p, &e, v" : "(p, &e, &v, false", order(C.Order),
                   order(failureOrder(C.Order)), Tail);
  case Op::Inc:
  case Op::Dec:
    return formatv("{0}fetch_u{1}(p, v, {2})", Prefix, name(C.Operation), Rest);
  default:
    return formatv("{0}fetch_{1}(p, v, {2})", Prefix, name(C.Operation), Rest);
  }
}

std::string amdgcn(const Case &C) {
  std::string Rest = formatv("{0}, \"{1}\"", order(C.Order), scope(C).Amdgcn);
  if (C.Operation == Op::Fence)
    return formatv("(__builtin_amdgcn_fence({0}), v)", Rest);
  if (C.Operation == Op::Inc || C.Operation == Op::Dec)
    return formatv("__builtin_amdgcn_atomic_{0}{1}((__UINT{1}_TYPE__ *)p, v, {2})",
                   name(C.Operation), info(C.Ty).bits(), Rest);
  if (C.Memory == Space::Shared)
    return formatv("__builtin_amdgcn_ds_f{0}f((__attribute__((address_space(3))) T *)p, v, {1}, "
                   "__MEMORY_SCOPE_SYSTEM, false)",
                   name(C.Operation), order(C.Order));
  return formatv("__builtin_amdgcn_global_atomic_fadd_{0}("
                 "(__attribute__((address_space(1))) T *)p, v)",
                 name(C.Ty));
}

std::string nvvm(const Case &C) {
  const TypeInfo &T = info(C.Ty);
  std::string Suffix = T.Kind == Element::Unsigned ? "u" : "";
  if (T.isFloat())
    Suffix = T.bits() == 32 ? "f" : "d";
  else
    Suffix += T.bits() == 32 ? "i" : "ll";
  return formatv("__nvvm_atom{0}_{1}_gen_{2}(p, {3}v)", scope(C).Nvvm, name(C.Operation), Suffix,
                 C.Operation == Op::Cas ? "c, " : "");
}

std::string vendor(const Case &C, StringRef Prefix) {
  if (C.Operation == Op::Fence)
    return formatv("(__threadfence{0}(), v)", scope(C).Vendor);
  if (C.Operation == Op::Cas)
    return formatv("atomicCAS{0}(p, c, v)", scope(C).Vendor);
  StringRef Name = C.Operation == Op::Xchg ? "exch" : name(C.Operation);
  return formatv("{0}{1}{2}{3}(p, v)", Prefix, Name.take_front().upper(), Name.drop_front(),
                 scope(C).Vendor);
}

std::string atomicRef(const Case &C) {
  std::string Ref = formatv("cuda::atomic_ref<T, cuda::thread_scope_{0}>(*p)", scope(C).Libcu);
  std::string Order = "cuda::memory_order_" + name(C.Order).str();
  switch (C.Operation) {
  case Op::Load:
    return formatv("{0}.load({1})", Ref, Order);
  case Op::Store:
    return formatv("({0}.store(v, {1}), v)", Ref, Order);
  case Op::Xchg:
    return formatv("{0}.exchange(v, {1})", Ref, Order);
  case Op::Cas:
    return formatv("({{ T e = c; {0}.compare_exchange_strong(e, v, {1}); e; })", Ref, Order);
  default:
    return formatv("{0}.fetch_{1}(v, {2})", Ref, name(C.Operation), Order);
  }
}

/// Declares `p`, so that the compiler knows of its address space just what the case says.
std::string pointer(const Case &C) {
  std::string Lane = C.Use == Usage::Uniform ? "" : " + t";
  switch (C.Memory) {
  case Space::Shared:
    return "T *p = (T *)ac_shared" + Lane + ";";
  case Space::Generic:
    // Pointer arguments are known to be global; an address from memory is not.
    return "T *p = (T *)((unsigned long long *)a)[t];";
  case Space::Private:
    return "T own[2] = {c, v}; T *p = own + (t & 1);";
  default:
    return "T *p = (T *)a" + Lane + ";";
  }
}

} // namespace

std::string casePrelude(Spelling S, Vendor V) {
  std::string Text;
  if (needsVendorHeaders(S)) {
    Text = V == Vendor::AMD           ? "#include <hip/hip_runtime.h>\n"
           : S == Spelling::AtomicRef ? "#include <cuda/atomic>\n"
                                      : "#include <cuda_bf16.h>\n#include <cuda_fp16.h>\n";
    Text += "#define AC_LANE threadIdx.x\n";
  } else {
    Text = V == Vendor::AMD ? "#define AC_LANE __builtin_amdgcn_workitem_id_x()\n"
                            : "#define AC_LANE __nvvm_read_ptx_sreg_tid_x()\n";
    Text += "typedef _Float16 v2f16 __attribute__((ext_vector_type(2)));\n"
            "typedef short v2bf16 __attribute__((ext_vector_type(2)));\n";
  }
  return Text + "#define AC_KERNEL extern \"C\" __attribute__((global))\n"
                "#define AC_DEVICE __attribute__((device))\n"
                "#define AC_SHARED __attribute__((shared))\n"
                "extern AC_SHARED __attribute__((aligned(16))) char ac_shared[];\n";
}

std::string caseType(const Case &C, Vendor V) {
  static constexpr std::pair<Type, StringLiteral> CudaTypes[] = {{Type::F16, "__half"},
                                                                 {Type::BF16, "__nv_bfloat16"},
                                                                 {Type::V2F16, "__half2"},
                                                                 {Type::V2BF16, "__nv_bfloat162"}};
  if (V == Vendor::NVIDIA && needsVendorHeaders(C.Spelled))
    for (auto [Ty, Name] : CudaTypes)
      if (Ty == C.Ty)
        return Name.str();
  return C.Operation == Op::Fence ? "int" : info(C.Ty).Spelling.str();
}

std::string caseExpression(const Case &C, Vendor V) {
  switch (C.Spelled) {
  case Spelling::Scoped:
    return builtin(C, "__scoped_atomic_", ", __MEMORY_SCOPE_" + scope(C).Scoped.str());
  case Spelling::Gnu:
    return builtin(C, "__atomic_", "");
  case Spelling::Hip:
    return builtin(C, "__hip_atomic_", ", __HIP_MEMORY_SCOPE_" + scope(C).Hip.str());
  case Spelling::Intrinsic:
    return V == Vendor::AMD ? amdgcn(C) : nvvm(C);
  case Spelling::Vendor:
    return vendor(C, "atomic");
  case Spelling::Unsafe:
    return vendor(C, "unsafeAtomic");
  case Spelling::Safe:
    return vendor(C, "safeAtomic");
  case Spelling::AtomicRef:
    return atomicRef(C);
  }
  llvm_unreachable("every spelling is handled");
}

std::string caseKernel(const Case &C, Vendor V, StringRef Name) {
  // A fence needs memory accesses on both sides, or it has nothing to order.
  bool IsFence = C.Operation == Op::Fence;
  bool Keep = C.Use != Usage::Unused && C.Operation != Op::Store;
  return formatv("AC_KERNEL void {0}(void *a, void *b) {{ typedef {1} T; unsigned t = AC_LANE; "
                 "T *io = (T *)b + t; T v = io[0], c = io[1]; {2} {3}{4}{5}; }",
                 Name, caseType(C, V), pointer(C), IsFence ? "*p = c; " : "",
                 Keep ? "*io = " : "(void)", caseExpression(C, V));
}

} // namespace atomcheck
