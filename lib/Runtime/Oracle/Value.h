// Lets the oracle handle every type with the same code.
//
// A value of up to 16 bytes is kept as plain `Bits`, and a `Shape` says how to read them: under the
// shape `v2f16`, 0x40003c00 is the pair 1.0, 2.0.
#pragma once

#include "Model/Atomic.h"

#include <cstring>
#include <string>

namespace atomcheck::runtime {

using Bits = __uint128_t;

constexpr Bits ones(unsigned Width) { return Width >= 128 ? ~Bits(0) : (Bits(1) << Width) - 1; }
constexpr __int128_t asSigned(Bits Value, unsigned Width) {
  return static_cast<__int128_t>(Value << (128 - Width)) >> (128 - Width);
}

/// Hosts and GPUs are all little-endian.
inline Bits readBits(const uint8_t *From, unsigned Bytes) {
  Bits Value = 0;
  std::memcpy(&Value, From, Bytes);
  return Value;
}
inline void writeBits(uint8_t *To, unsigned Bytes, Bits Value) { std::memcpy(To, &Value, Bytes); }

/// A scalar or a short vector. Users' helpers take more types than the catalogue has.
struct Shape {
  Element Kind = Element::Unsigned;
  /// The number of bits in one component; 1 for `bool`.
  uint8_t Width = 32;
  uint8_t Lanes = 1;

  static Shape of(Type T);
  /// Reads a name such as `bool`, `u8`, `bf16` or `v2f64`.
  static std::optional<Shape> parse(llvm::StringRef Name);
  std::string name() const;
  bool valid() const;

  bool isFloat() const { return Kind == Element::Float || Kind == Element::BFloat; }
  bool isF32() const { return Kind == Element::Float && Width == 32; }
  Shape component() const { return {Kind, Width, 1}; }
  unsigned componentBytes() const { return (Width + 7) / 8; }
  unsigned bytes() const { return componentBytes() * Lanes; }
  Bits lane(Bits Value, unsigned Lane) const {
    return Value >> (8 * componentBytes() * Lane) & ones(8 * componentBytes());
  }
  Bits inLane(Bits Value, unsigned Lane) const { return Value << (8 * componentBytes() * Lane); }
  std::string print(Bits Value) const;

  // The rest is about one component.
  Bits signBit() const { return Bits(1) << (Width - 1); }
  unsigned fractionBits() const {
    return Kind == Element::BFloat ? 7 : Width == 16 ? 10 : Width == 32 ? 23 : 52;
  }
  Bits magnitude(Bits Value) const { return Value & (signBit() - 1); }
  Bits infinity() const { return ones(Width - 1) & ~ones(fractionBits()); }
  bool isNaN(Bits Value) const { return magnitude(Value) > infinity(); }
  bool isDenormal(Bits Value) const { return magnitude(Value) && !(Value & infinity()); }
  Bits flushed(Bits Value) const { return isDenormal(Value) ? Value & signBit() : Value; }
  double toDouble(Bits Value) const;
  /// Rounds to nearest, ties to even. Every NaN becomes the positive one with all bits set.
  Bits fromDouble(double Value) const;

  auto operator<=>(const Shape &) const = default;
};

std::string hex(Bits Value, unsigned Bytes);

} // namespace atomcheck::runtime
