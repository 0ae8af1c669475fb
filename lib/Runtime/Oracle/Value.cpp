// Names shapes, and converts and prints their values.
#include "Runtime/Oracle/Value.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"

#include <cmath>

using namespace llvm;

namespace atomcheck::runtime {

/// Indexed by `Element`.
static constexpr StringLiteral KindNames[] = {"i", "u", "f", "bf"};

Shape Shape::of(Type T) {
  const TypeInfo &Info = info(T);
  return {Info.Kind, uint8_t(Info.ElementBits), uint8_t(Info.Lanes)};
}

std::optional<Shape> Shape::parse(StringRef Name) {
  if (Name == "bool")
    return Shape{Element::Unsigned, 1};
  Shape S;
  if (Name.consume_front("v") && Name.consumeInteger(10, S.Lanes))
    return std::nullopt;
  for (auto [Kind, Prefix] : enumerate(KindNames))
    if (Name.consume_front(Prefix)) {
      S.Kind = static_cast<Element>(Kind);
      if (!Name.getAsInteger(10, S.Width) && S.valid())
        return S;
      break;
    }
  return std::nullopt;
}

std::string Shape::name() const {
  if (Width == 1)
    return "bool";
  return (Lanes > 1 ? "v" + utostr(Lanes) : "") + KindNames[unsigned(Kind)].str() + utostr(Width);
}

bool Shape::valid() const {
  if (Width == 1)
    return Kind == Element::Unsigned && Lanes == 1;
  if (!Lanes || bytes() > sizeof(Bits) || Width < 8 || !has_single_bit(Width))
    return false;
  return Kind == Element::BFloat ? Width == 16 : !isFloat() || (Width >= 16 && Width <= 64);
}

static const fltSemantics &narrowSemantics(Shape S) {
  return S.Kind == Element::BFloat ? APFloat::BFloat() : APFloat::IEEEhalf();
}

double Shape::toDouble(Bits Value) const {
  if (Width == 64)
    return bit_cast<double>(uint64_t(Value));
  if (Width == 32)
    return bit_cast<float>(uint32_t(Value));
  return APFloat(narrowSemantics(*this), APInt(16, uint16_t(Value))).convertToDouble();
}

Bits Shape::fromDouble(double Value) const {
  if (std::isnan(Value))
    return ones(Width - 1);
  if (Width == 64)
    return bit_cast<uint64_t>(Value);
  if (Width == 32)
    return bit_cast<uint32_t>(static_cast<float>(Value));
  APFloat Narrow(Value);
  bool Inexact = false;
  Narrow.convert(narrowSemantics(*this), APFloat::rmNearestTiesToEven, &Inexact);
  return Narrow.bitcastToAPInt().getZExtValue();
}

static APInt toAPInt(Bits Value, unsigned Width) {
  return APInt(Width, {uint64_t(Value), uint64_t(Value >> 64)});
}

std::string hex(Bits Value, unsigned Bytes) {
  std::string Digits = StringRef(toString(toAPInt(Value, 128), 16, false)).lower();
  return "0x" + std::string(2 * Bytes - std::min<size_t>(2 * Bytes, Digits.size()), '0') + Digits;
}

std::string Shape::print(Bits Value) const {
  if (Lanes > 1) {
    SmallVector<std::string, 4> Parts;
    for (unsigned Lane = 0; Lane < Lanes; ++Lane)
      Parts.push_back(component().print(lane(Value, Lane)));
    return "(" + join(Parts, ", ") + ")";
  }
  if (!isFloat())
    return toString(toAPInt(Value, 8 * bytes()), 10, Kind == Element::Signed);
  if (isNaN(Value))
    return "nan:" + hex(Value, bytes());
  // The fewest digits that name this value and no other.
  char Text[32];
  for (int Digits = 6; Digits <= 17; ++Digits) {
    snprintf(Text, sizeof Text, "%.*g", Digits, toDouble(Value));
    if (fromDouble(strtod(Text, nullptr)) == Value)
      break;
  }
  return Text + std::string(StringRef(Text).find_first_of(".en") == StringRef::npos ? ".0" : "");
}

} // namespace atomcheck::runtime
