// What an atomic operation is: operation, type, address space, scope and ordering.
#pragma once

#include "Model/Enum.h"

namespace atomcheck {

/// Named as in `atomicrmw`, except that sign and floating point belong to the type.
enum class Op : uint8_t {
  Unknown,
  Add,
  Sub,
  Min,
  Max,
  And,
  Or,
  Xor,
  Nand,
  Xchg,
  Cas,
  Inc,
  Dec,
  Load,
  Store,
  Fence,
  // Only `inspect` meets the operations from here on; the catalogue has no case of them.
  /// Subtracts unless the result would be negative: `usub_cond`.
  SubCond,
  /// Subtracts and stops at zero: `usub_sat`.
  SubSat,
  /// A minimum and a maximum in which a NaN wins: `fminimum` and `fmaximum`.
  Minimum,
  Maximum,
  /// A hardware atomic that no language has a name for, such as AMD's masked or.
  Other
};

/// Where sign makes no difference to the operation, or is not known, integers are `I`.
enum class Type : uint8_t {
  Unknown,
  I8,
  U8,
  I16,
  U16,
  I32,
  U32,
  I64,
  U64,
  I128,
  U128,
  F16,
  BF16,
  F32,
  F64,
  V2F16,
  V2BF16,
  V2F32,
  V4F32,
  V4F16,
  V8F16,
  V4BF16,
  V8BF16
};

/// `Cluster` is the shared memory of any block in a cluster.
enum class Space : uint8_t { Unknown, Global, Shared, Generic, Private, Cluster };

/// From the narrowest to the widest.
enum class Scope : uint8_t { Unknown, Thread, Wave, Block, Cluster, Device, System };

enum class Ordering : uint8_t { Unknown, Relaxed, Acquire, Release, AcqRel, SeqCst };

Names enumNames(Op);
Names enumNames(Type);
Names enumNames(Space);
Names enumNames(Scope);
Names enumNames(Ordering);

enum class Element : uint8_t { Signed, Unsigned, Float, BFloat };

struct TypeInfo {
  Element Kind;
  unsigned ElementBits;
  unsigned Lanes;
  /// In C++ under Clang, with the catalogue's prelude.
  llvm::StringLiteral Spelling;

  unsigned bits() const { return ElementBits * Lanes; }
  bool isFloat() const { return Kind == Element::Float || Kind == Element::BFloat; }
};

const TypeInfo &info(Type T);
/// `Type::Unknown` where the model has no such type.
Type typeOf(Element Kind, unsigned ElementBits, unsigned Lanes = 1);

/// By its name in C++, the vendors' names included.
Type typeSpelled(llvm::StringRef Spelling);
/// A demangled name, with `float2` in place of HIP's `HIP_vector_type<float, 2u>`.
std::string withCudaVectorNames(llvm::StringRef Name);

constexpr bool isMinMax(Op O) { return O == Op::Min || O == Op::Max; }
/// Whether the operation tells signed integers from unsigned ones.
constexpr bool heedsSign(Op O) {
  return isMinMax(O) || O == Op::Inc || O == Op::Dec || O == Op::SubCond || O == Op::SubSat;
}
constexpr bool isReadModifyWrite(Op O) { return O != Op::Load && O != Op::Store && O != Op::Fence; }
constexpr bool acquires(Ordering O) { return O == Ordering::Acquire || O >= Ordering::AcqRel; }
constexpr bool releases(Ordering O) { return O >= Ordering::Release; }

/// One atomic operation, as far as it is known.
struct Atomic {
  Op Operation = Op::Unknown;
  Type Ty = Type::Unknown;
  Space Memory = Space::Unknown;
  enum Scope Scope = Scope::Unknown;
  Ordering Order = Ordering::Unknown;

  bool operator==(const Atomic &) const = default;
};

} // namespace atomcheck
