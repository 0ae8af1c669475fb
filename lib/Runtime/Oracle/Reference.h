// Computes on the host what an atomic operation should leave in memory.
//
// Correct implementations differ on NaNs, signed zeros and denormals: max(1.0, NaN) may be either
// operand. A `Rule` is one accepted set of such choices.
#pragma once

#include "Runtime/Oracle/Value.h"

namespace atomcheck::runtime {

/// What a float min or max does with a NaN.
enum class NaNRule : uint8_t {
  NumberWins,
  NaNWins,
  /// A comparison with a NaN is false, and then memory stays as it is.
  MemoryStays,
  /// The same, and then the operand is stored.
  OperandWins,
  /// IEEE 754's totalOrder: a NaN lies beyond the infinity of its sign.
  TotalOrder,
};

/// Where `float` denormals count as zero.
enum class Flush : uint8_t { Nowhere, InGlobal, Everywhere };

/// One choice for each point on which correct implementations differ.
struct Rule {
  NaNRule NaNs = NaNRule::NumberWins;
  /// Whether -0.0 is less than +0.0 in a min or max. If not, either may be the result.
  bool OrdersZeros = true;
  Flush Flushes = Flush::Nowhere;
};

/// Whether the operation moves bits, and so treats a vector as one value.
constexpr bool isMove(Op O) {
  return O == Op::Xchg || O == Op::Cas || O == Op::Load || O == Op::Store;
}
/// Whether the operation exists for the shape; xor on a float, for one, does not.
bool isDefined(Op O, Shape S);

/// An operation under one rule. Arithmetic works on one component, and a move on a whole value.
struct Semantics {
  Op Operation;
  Shape Ty;
  NaNRule NaNs = NaNRule::NumberWins;
  bool OrdersZeros = true;
  bool Flushes = false;

  /// What memory holds afterwards. `Expected` is for a CAS.
  Bits apply(Bits Old, Bits Operand, Bits Expected = 0) const;
  /// Equal for values that the rule does not tell apart, such as two NaNs out of an add.
  Bits key(Bits Value) const;
};

/// Says in words what is particular about the rule; empty if nothing is.
std::string describe(const Rule &R, Op O, Shape S);

} // namespace atomcheck::runtime
