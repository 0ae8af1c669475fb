// The meaning of each operation, on integers and on floats.
#include "Runtime/Oracle/Reference.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace atomcheck::runtime {

bool isDefined(Op O, Shape S) {
  if (O == Op::Unknown || O >= Op::Fence)
    return false;
  if (isMove(O) || isMinMax(O) || O == Op::Add || O == Op::Sub)
    return true;
  return !S.isFloat() && (S.Width > 1 || O == Op::And || O == Op::Or || O == Op::Xor);
}

static Bits applyToInteger(Op O, Shape S, Bits Old, Bits V) {
  bool Less = S.Kind == Element::Signed ? asSigned(V, S.Width) < asSigned(Old, S.Width) : V < Old;
  switch (O) {
  case Op::Add:
    return Old + V;
  case Op::Sub:
    return Old - V;
  case Op::Min:
    return Less ? V : Old;
  case Op::Max:
    return Less ? Old : V;
  case Op::And:
    return Old & V;
  case Op::Or:
    return Old | V;
  case Op::Xor:
    return Old ^ V;
  case Op::Nand:
    return ~(Old & V);
  case Op::Inc:
    return Old >= V ? 0 : Old + 1;
  default:
    return Old == 0 || Old > V ? V : Old - 1;
  }
}

static Bits floatMinMax(const Semantics &M, Bits Old, Bits V) {
  Shape S = M.Ty;
  if (M.NaNs != NaNRule::TotalOrder && (S.isNaN(Old) || S.isNaN(V))) {
    if (M.NaNs == NaNRule::MemoryStays || M.NaNs == NaNRule::OperandWins)
      return M.NaNs == NaNRule::MemoryStays ? Old : V;
    return S.isNaN(Old) == (M.NaNs == NaNRule::NaNWins) ? Old : V;
  }
  auto Rank = [&](Bits X) { return X & S.signBit() ? ~X & ones(S.Width) : X | S.signBit(); };
  return (Rank(V) < Rank(Old)) == (M.Operation == Op::Min) ? V : Old;
}

Bits Semantics::apply(Bits Old, Bits Operand, Bits Expected) const {
  if (isMove(Operation))
    return Operation == Op::Load || (Operation == Op::Cas && Old != Expected) ? Old : Operand;
  if (!Ty.isFloat()) {
    Bits Result = applyToInteger(Operation, Ty, Old, Operand);
    // As in C++, a bool is true when the arithmetic gives anything but zero.
    return Ty.Width == 1 ? Result != 0 : Result & ones(Ty.Width);
  }
  if (isMinMax(Operation))
    return floatMinMax(*this, Old, Operand);
  auto Flushed = [&](Bits X) { return Flushes ? Ty.flushed(X) : X; };
  double Left = Ty.toDouble(Flushed(Old)), Right = Ty.toDouble(Flushed(Operand));
  // A double has over twice the digits of each narrower type, so rounding twice changes nothing.
  return Flushed(Ty.fromDouble(Operation == Op::Add ? Left + Right : Left - Right));
}

Bits Semantics::key(Bits Value) const {
  if (isMove(Operation) || !Ty.isFloat())
    return Value;
  if (Ty.isNaN(Value))
    return NaNs == NaNRule::TotalOrder ? Value : ones(Ty.Width - 1);
  if (!isMinMax(Operation))
    return Value;
  if (Flushes && Ty.isDenormal(Value))
    return 0;
  return OrdersZeros || Ty.magnitude(Value) ? Value : 0;
}

std::string describe(const Rule &R, Op O, Shape S) {
  // Indexed by `NaNRule`.
  static constexpr StringLiteral NaNs[] = {
      "a number beats a NaN", "a NaN beats a number", "a NaN on either side leaves memory as it is",
      "a NaN on either side stores the operand", "NaNs follow IEEE totalOrder"};
  SmallVector<StringRef, 3> Parts;
  if (isMinMax(O) && S.isFloat())
    Parts = {NaNs[unsigned(R.NaNs)], R.OrdersZeros ? "-0.0 < +0.0" : "the zeros are equal"};
  if (R.Flushes != Flush::Nowhere)
    Parts.push_back(R.Flushes == Flush::InGlobal
                        ? "denormals are flushed, as this hardware does in global memory"
                        : "denormals are flushed, as the flags ask");
  if (S.Lanes > 1 && !isMove(O))
    Parts.push_back("judged by component");
  return join(Parts, "; ");
}

} // namespace atomcheck::runtime
