#include "Verdict/Rules.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace atomcheck {
namespace {

using enum Op;
using Space::Global, Space::Shared;
using Type::F32, Type::F64, Type::V2F16, Type::V2BF16, Type::V2F32, Type::V4F32;
using Type::I32, Type::I64, Type::I128, Type::U32, Type::U64;

/// Instructions that the hardware has.
struct Rule {
  Vendor Of;
  Set<Op> Ops;
  Set<Type> Types;
  Set<Space> Spaces;
  Set<Feature> Needs;
  StringLiteral Source;
  bool ReturnsNothing = false;
};

constexpr StringLiteral IsaGuide = "AMD ISA guides, DS, GLOBAL and FLAT opcode tables";
constexpr StringLiteral Features = "LLVM AMDGPU.td, atomic subtarget features";
constexpr StringLiteral Metadata = "LLVM AMDGPUUsage, LLVM IR Metadata";
constexpr StringLiteral PtxAtom = "PTX ISA, atom";
constexpr StringLiteral Sass =
    "PTX ISA, atom; NVIDIA's Maxwell Tuning Guide, shared memory atomics";

constexpr Set<Op> Integer = {Add, Sub, Min, Max, And, Or, Xor, Xchg, Inc, Dec};
constexpr Set<Type> Word = {I32, U32}, Words = {I32, U32, I64, U64};
constexpr Set<Type> WideHalves = {Type::V4F16, Type::V8F16, Type::V4BF16, Type::V8BF16};
constexpr Vendor AMD = Vendor::AMD, NVIDIA = Vendor::NVIDIA;

// clang-format off
constexpr Rule Rules[] = {
    // vendor, operations, types, address spaces, features needed, source, returns nothing
    {AMD, Integer, Words, {Global, Shared}, {}, IsaGuide},
    {AMD, {Xchg}, {F32, F64}, {Global, Shared}, {}, IsaGuide},
    {AMD, {Add}, {F32}, {Shared}, {}, IsaGuide},
    {AMD, {Min, Max}, {F32, F64}, {Shared}, {}, IsaGuide},
    {AMD, {Add}, {F64}, {Shared}, {Feature::SharedAddF64}, Features},
    {AMD, {Add}, {V2F16, V2BF16}, {Shared}, {Feature::SharedAddPacked}, Features},
    {AMD, {Add}, {F32}, {Global}, {Feature::GlobalAddF32}, Features},
    {AMD, {Add}, {F32}, {Global}, {Feature::GlobalAddF32NoReturn}, Features, true},
    {AMD, {Add}, {F64}, {Global}, {Feature::GlobalAddF64}, Features},
    {AMD, {Add}, {V2F16}, {Global}, {Feature::GlobalAddPackedF16}, Features},
    {AMD, {Add}, {V2F16}, {Global}, {Feature::GlobalAddPackedF16NoReturn}, Features, true},
    {AMD, {Add}, {V2BF16}, {Global}, {Feature::FlatAddPacked}, Features},
    {AMD, {Min, Max}, {F32}, {Global}, {Feature::GlobalMinMaxF32}, Features},
    {AMD, {Min, Max}, {F64}, {Global}, {Feature::GlobalMinMaxF64}, Features},

    {AMD, {SubSat}, {U32}, {Global}, {Feature::GlobalSubSat}, Features},
    {AMD, {SubCond, SubSat}, {U32}, {Global, Shared}, {Feature::SubCond}, Features},
    {NVIDIA, {Add, Min, Max}, WideHalves, {Global}, {Feature::WideAtomics}, PtxAtom},
    {NVIDIA, Integer, Word, {Global}, {}, PtxAtom},
    {NVIDIA, Integer, Word, {Shared}, {}, Sass},
    {NVIDIA, {Add, Sub, Min, Max, And, Or, Xor}, {I64, U64}, {Global}, {}, PtxAtom},
    {NVIDIA, {Xchg}, {I64, U64, F32, F64}, {Global, Shared}, {}, PtxAtom},
    {NVIDIA, {Xchg}, {I128}, {Global, Shared}, {Feature::WideAtomics}, PtxAtom},
    {NVIDIA, {Add}, {F32}, {Global}, {}, PtxAtom},
    {NVIDIA, {Add}, {F64, V2F16}, {Global}, {Feature::ScopedAtomics}, PtxAtom},
    {NVIDIA, {Add}, {V2BF16, V2F32, V4F32}, {Global}, {Feature::WideAtomics}, PtxAtom},
};
// clang-format on

const Rule *findRule(const Target &T, const Atomic &A) {
  const Rule *Found = find_if(Rules, [&](const Rule &R) {
    return R.Of == T.vendor() && R.Ops.has(A.Operation) && R.Types.has(A.Ty) &&
           R.Spaces.has(A.Memory) && T.Features.hasAll(R.Needs);
  });
  return Found == std::end(Rules) ? nullptr : Found;
}

Expectation loop(Cause Kind, StringRef Source) { return {Lowering::CasLoop, {}, Kind, Source}; }

/// Whether an AMD instruction works on all the global memory that the address may be in.
bool worksOnMemory(const Target &T, const Atomic &A, Set<Permission> Allowed) {
  bool IsFloat = info(A.Ty).isFloat() && A.Operation != Xchg;
  bool Coherent = T.has(Feature::FineGrainedAtomics), Local = Allowed.has(Permission::NoRemote);
  // PCI Express carries integer add, exchange and CAS, and nothing else.
  return (!IsFloat && (A.Operation == Add || A.Operation == Xchg || Local)) ||
         Allowed.has(Permission::NoFineGrained) ||
         (Coherent && (Local || A.Scope != Scope::System));
}

Expectation inOneSpace(const Target &T, Atomic A, Set<Permission> Allowed) {
  const TypeInfo &Ty = info(A.Ty);
  StringRef Manual = T.isAMD() ? IsaGuide : A.Memory == Shared ? Sass : PtxAtom;
  // These leave the other bytes of a word alone, so they can work on the whole word.
  if (Ty.bits() && Ty.bits() < 32 && !Ty.isFloat() && is_contained({And, Or, Xor}, A.Operation))
    A.Ty = I32;
  const Rule *R = findRule(T, A);
  if (!R) {
    Atomic Wider = A;
    Wider.Ty = typeOf(Ty.isFloat() ? Element::Float : Ty.Kind, 32);
    return loop(Ty.Lanes == 1 && findRule(T, Wider) ? Cause::Width : Cause::NoInstruction, Manual);
  }
  if (R->ReturnsNothing && !Allowed.has(Permission::ResultUnused))
    return loop(Cause::ResultUsed, R->Source);
  if (T.isAMD() && A.Memory == Global) {
    if (!worksOnMemory(T, A, Allowed))
      return loop(T.has(Feature::FineGrainedAtomics) ? Cause::Scope : Cause::Memory, Metadata);
    if (A.Operation == Add && A.Ty == F32 && !T.has(Feature::AddF32KeepsDenormals) &&
        !Allowed.has(Permission::FlushDenormals))
      return loop(Cause::Denormals, Metadata);
  }
  return {Lowering::Native, {}, Cause::Unknown, R->Source};
}

Expectation inAnySpace(const Target &T, Atomic A, Set<Permission> Allowed) {
  if (A.Memory == Space::Cluster)
    A.Memory = Shared;
  if (A.Memory == Global || A.Memory == Shared)
    return inOneSpace(T, A, Allowed);
  A.Memory = Global;
  Expectation InGlobal = inOneSpace(T, A, Allowed);
  A.Memory = Shared;
  if (InGlobal.Want == inOneSpace(T, A, Allowed).Want)
    return InGlobal;
  // ptxas always tests the address at run time; LLVM may, or may use one loop for both.
  if (InGlobal.Want == Lowering::Native)
    InGlobal.Cause = Cause::GenericPointer;
  return {T.isAMD() ? Lowering::CasLoop : Lowering::Mixed,
          {Lowering::Mixed},
          InGlobal.Cause,
          InGlobal.Source};
}

} // namespace

Expectation expectation(const Target &T, const Atomic &A, Set<Permission> Allowed) {
  unsigned Bits = info(A.Ty).bits();
  StringRef Manual = T.isAMD() ? IsaGuide : PtxAtom;
  if (A.Memory == Space::Private)
    return {Lowering::NonAtomic, {}, Cause::Unknown, "no other thread can see private memory"};
  if (Bits == 128 && !T.has(Feature::WideAtomics))
    return {Lowering::Call, {Lowering::Unsupported}, Cause::Width, Manual};
  if (!isReadModifyWrite(A.Operation))
    return {Lowering::Native, {}, Cause::Unknown, Manual};
  if (A.Operation == Cas)
    return Bits < 32 ? loop(Cause::Width, Manual)
                     : Expectation{Lowering::Cas, {}, Cause::Unknown, Manual};

  Expectation E = inAnySpace(T, A, Allowed);
  // No hardware subtracts floats, but a compiler or a header may add the negation.
  if (A.Operation == Sub && info(A.Ty).isFloat()) {
    Atomic Negated = A;
    Negated.Operation = Add;
    E.Or.insert(inAnySpace(T, Negated, Allowed).Want);
  }
  return E;
}

Set<Permission> permissionsOf(ArrayRef<std::string> Flags, unsigned ClangMajor) {
  // Clang 21 brought the -fatomic flags, and with them the default that memory is coarse and local.
  // Until then, nothing was promised of remote memory.
  bool HasAtomicFlags = ClangMajor >= 21;
  bool FineGrained = !HasAtomicFlags, Remote = false, Unsafe = false, Flush = false;
  for (StringRef Flag : Flags) {
    if (!Flag.consume_front("-f") && !Flag.consume_front("-m"))
      continue;
    bool On = !Flag.consume_front("no-");
    if (bool *Setting = StringSwitch<bool *>(Flag)
                            .Case("atomic-fine-grained-memory", &FineGrained)
                            .Case("atomic-remote-memory", &Remote)
                            .Cases({"unsafe-fp-atomics", "atomic-ignore-denormal-mode"}, &Unsafe)
                            .Case("gpu-flush-denormals-to-zero", &Flush)
                            .Default(nullptr))
      *Setting = On;
  }
  Set<Permission> Allowed;
  if (!FineGrained || (Unsafe && !HasAtomicFlags))
    Allowed.insert(Permission::NoFineGrained);
  if (!Remote)
    Allowed.insert(Permission::NoRemote);
  if (Unsafe || Flush)
    Allowed.insert(Permission::FlushDenormals);
  return Allowed;
}

} // namespace atomcheck
