// Symbolic values: what a register holds, as an expression over things that are not known.
//
// Equal expressions are one object, so two addresses are the same if their pointers are. Sums are
// kept in one form for that: `(base + 4 * i) + 8` and `base + 4 * (i + 2)` are one value.
#pragma once

#include "Reader/Effects.h"
#include "llvm/ADT/DenseMap.h"

#include <deque>

namespace atomcheck {

/// What a value may depend on.
enum class Dependence : uint8_t {
  /// What a CAS returned.
  Outcome,
  /// A later read of the CAS's address.
  Reload,
  /// Any other memory.
  Memory,
  /// A register whose contents could not be traced.
  Unknown,
};

struct Value {
  enum Action Action = Action::Opaque;
  Op Operation = Op::Unknown;
  Type Ty = Type::Unknown;
  /// For a sum, its constant part. A constant is a sum of nothing else.
  uint64_t Tag = 0;
  llvm::SmallVector<const Value *, 3> Inputs = {};
  /// For a sum, what each input is multiplied by.
  llvm::SmallVector<uint32_t, 3> Factors = {};
  Set<Dependence> DependsOn = {};
  /// It is a comparison, or logic on one.
  bool IsCondition = false;
  /// Tells values apart, and orders the inputs of a sum.
  uint64_t Hash = 0;

  bool isConstant() const { return Action == Action::Sum && Inputs.empty(); }
  /// Whether it comes from what the CAS's address was seen to hold.
  bool isSeen() const {
    return DependsOn.has(Dependence::Outcome) || DependsOn.has(Dependence::Reload);
  }
  bool contains(const Value *Part) const;
};

using Values = llvm::SmallVector<const Value *, 4>;

/// Makes and owns values.
class ValuePool {
public:
  const Value *constant(uint32_t Number) { return intern({Action::Sum, {}, {}, Number}); }
  /// An unknown, which the tag and the inputs tell from all others.
  const Value *symbol(Dependence On, uint64_t Tag, llvm::ArrayRef<const Value *> Inputs = {});
  const Value *plus(const Value *Base, uint32_t Offset);
  /// The address without the window that makes it generic, so that it is one value in every
  /// address space.
  const Value *withoutWindow(const Value *Address);
  const Value *equal(const Value *Left, const Value *Right, bool AsFloats);
  /// The step's result for those inputs, simplified.
  const Value *apply(const Step &S, llvm::ArrayRef<const Value *> Inputs);

private:
  const Value *sum(llvm::ArrayRef<const Value *> Addends, uint32_t Factor);
  const Value *logic(enum Action A, const Value *Left, const Value *Right);
  const Value *intern(Value New);

  std::deque<Value> All;
  llvm::DenseMap<uint64_t, const Value *> ByHash;
};

/// A hash that is the same for two values if they are the same function of their `Variables`.
uint64_t formOf(llvm::ArrayRef<const Value *> Parts, llvm::ArrayRef<const Value *> Variables);

} // namespace atomcheck
