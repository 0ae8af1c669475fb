// The arithmetic of the executor.
#include "Runtime/Executor/Program.h"

#include "llvm/ADT/bit.h"

#include <cmath>

using namespace llvm;

namespace atomcheck::runtime {

static Bits flushed(const Instr &I, Shape Ty, Bits Value) {
  return I.Flushes == Flush::Everywhere && Ty.isF32() ? Ty.flushed(Value) : Value;
}

static double number(const Instr &I, Shape Ty, Bits Value) {
  return Ty.toDouble(flushed(I, Ty, Value));
}

template <class T> static Relation relate(T A, T B) {
  return A < B ? Less : A > B ? Greater : A == B ? Equal : Unordered;
}

static double floatResult(const Instr &I, double A, double B, double C) {
  switch (FloatOp(I.Aux)) {
  case FloatOp::Add:
    return A + B;
  case FloatOp::Sub:
    return A - B;
  case FloatOp::Mul:
    return A * B;
  case FloatOp::Div:
    return A / B;
  case FloatOp::Fma:
    return I.Ty.isF32() ? std::fmaf(float(A), float(B), float(C)) : std::fma(A, B, C);
  case FloatOp::Sqrt:
    return std::sqrt(A);
  case FloatOp::Floor:
    return std::floor(A);
  case FloatOp::Ceil:
    return std::ceil(A);
  case FloatOp::Trunc:
    return std::trunc(A);
  default:
    return std::nearbyint(A);
  }
}

static Bits evaluateFloat(const Instr &I, Bits A, Bits B, Bits C) {
  auto Does = FloatOp(I.Aux);
  if (Does >= FloatOp::MinNumber && Does <= FloatOp::Maximum) {
    Semantics M{Does == FloatOp::MinNumber || Does == FloatOp::Minimum ? Op::Min : Op::Max, I.Ty,
                Does >= FloatOp::Minimum ? NaNRule::NaNWins : NaNRule::NumberWins};
    return flushed(I, I.Ty, M.apply(A, B));
  }
  double Result = floatResult(I, number(I, I.Ty, A), number(I, I.Ty, B), number(I, I.Ty, C));
  return flushed(I, I.Ty, I.Ty.fromDouble(Result));
}

static Bits convert(const Instr &I, Bits A) {
  bool FromSigned = I.From.Kind == Element::Signed;
  if (!I.From.isFloat()) {
    if (!I.Ty.isFloat())
      return FromSigned ? asSigned(A, I.From.Width) : A;
    // By way of a double, a wide integer would be rounded twice.
    if (I.Ty.isF32())
      return I.Ty.fromDouble(FromSigned ? float(asSigned(A, I.From.Width)) : float(A));
    return I.Ty.fromDouble(FromSigned ? double(asSigned(A, I.From.Width)) : double(A));
  }
  double Value = number(I, I.From, A);
  if (I.Ty.isFloat())
    return flushed(I, I.Ty, I.Ty.fromDouble(Value));
  // Out of range the result is poison; both vendors' hardware saturates.
  bool Signed = I.Ty.Kind == Element::Signed;
  double Limit = std::ldexp(1, I.Ty.Width - Signed);
  if (std::isnan(Value) || (!Signed && Value < 0))
    return 0;
  if (std::fabs(Value) >= Limit)
    return Value > 0 ? ones(I.Ty.Width - Signed) : I.Ty.signBit();
  return Signed ? Bits(static_cast<__int128_t>(Value)) : static_cast<Bits>(Value);
}

/// The bit of the value's class, as `llvm.is.fpclass` numbers them.
static Bits classify(Shape Ty, Bits A) {
  if (Ty.isNaN(A))
    return A >> (Ty.fractionBits() - 1) & 1 ? 2 : 1;
  Bits Size = Ty.magnitude(A);
  unsigned Rank = !Size ? 0 : Ty.isDenormal(A) ? 1 : Size < Ty.infinity() ? 2 : 3;
  return 1U << (A & Ty.signBit() ? 5 - Rank : 6 + Rank);
}

static Bits permute(Bits A, Bits B, Bits Selectors) {
  Bits Result = 0;
  for (unsigned I = 0; I < 4; ++I, Selectors >>= 4) {
    Bits Byte = (B << 32 | A) >> 8 * unsigned(Selectors & 7) & 0xff;
    Result |= (Selectors & 8 ? (Byte >> 7) * 0xff : Byte) << 8 * I;
  }
  return Result;
}

static Bits divide(const Instr &I, Bits A, Bits B) {
  if (!B)
    return 0;
  if (I.Ty.Kind != Element::Signed)
    return I.Does == Code::Div ? A / B : A % B;
  __int128_t Left = asSigned(A, I.Ty.Width), Right = asSigned(B, I.Ty.Width);
  if (Right == -1)
    return I.Does == Code::Div ? -A : 0;
  return I.Does == Code::Div ? Left / Right : Left % Right;
}

static Bits unmasked(const Instr &I, Bits A, Bits B, Bits C) {
  unsigned Width = I.Ty.Width;
  bool Signed = I.Ty.Kind == Element::Signed;
  auto Low = uint64_t(A), High = uint64_t(A >> 64);
  switch (I.Does) {
  case Code::Add:
    return A + B;
  case Code::Sub:
    return A - B;
  case Code::Mul:
    return A * B;
  case Code::Div:
  case Code::Rem:
    return divide(I, A, B);
  case Code::And:
    return A & B;
  case Code::Or:
    return A | B;
  case Code::Xor:
    return A ^ B;
  case Code::Shl:
    return B < Width ? A << unsigned(B) : 0;
  case Code::Shr:
    if (Signed)
      return asSigned(A, Width) >> unsigned(std::min<Bits>(B, 127));
    return B < Width ? A >> unsigned(B) : 0;
  case Code::Select:
    return A ? B : C;
  case Code::Ctpop:
    return popcount(Low) + popcount(High);
  case Code::Ctlz:
    return Width - (High ? 64 + bit_width(High) : bit_width(Low));
  case Code::Cttz:
    return std::min<unsigned>(Width, Low ? countr_zero(Low) : 64 + countr_zero(High));
  case Code::Reverse: {
    // In groups of `B` bits.
    Bits Result = 0;
    for (auto Group = unsigned(B), Done = 0U; Done < Width; Done += Group)
      Result = Result << Group | (A >> Done & ones(Group));
    return Result;
  }
  case Code::Permute:
    return permute(A, B, C);
  case Code::Compare:
    return bool(I.Aux & (I.Ty.isFloat() ? relate(number(I, I.Ty, A), number(I, I.Ty, B))
                         : Signed       ? relate(asSigned(A, Width), asSigned(B, Width))
                                        : relate(A, B)));
  case Code::Convert:
    return convert(I, A);
  case Code::Float:
    return evaluateFloat(I, A, B, C);
  case Code::Classify:
    return bool(classify(I.Ty, A) & B);
  default:
    return A;
  }
}

Bits evaluate(const Instr &I, Bits A, Bits B, Bits C) {
  return unmasked(I, A, B, C) & ones(I.Ty.Width);
}

} // namespace atomcheck::runtime
