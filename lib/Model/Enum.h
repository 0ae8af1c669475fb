// Names and sets for the model's enumerations.
//
// An enumeration takes part by declaring `enumNames(E)`, which lists the name of each value in
// order.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <vector>

namespace atomcheck {

using Names = llvm::ArrayRef<llvm::StringLiteral>;

template <class E> llvm::StringRef name(E Value) {
  return enumNames(E())[static_cast<unsigned>(Value)];
}

template <class E> std::optional<E> parse(llvm::StringRef Name) {
  Names All = enumNames(E());
  const auto *Found = llvm::find(All, Name);
  if (Found == All.end())
    return std::nullopt;
  return static_cast<E>(Found - All.begin());
}

/// A set of values of one enumeration, usable in constant tables.
template <class E> class Set {
public:
  constexpr Set() = default;
  constexpr Set(std::initializer_list<E> Values) {
    for (E Value : Values)
      insert(Value);
  }
  constexpr void insert(E Value) { Bits |= bit(Value); }
  constexpr bool has(E Value) const { return Bits & bit(Value); }
  constexpr bool hasAll(Set Other) const { return (Bits & Other.Bits) == Other.Bits; }
  constexpr bool empty() const { return !Bits; }
  /// As a filter, the empty set lets everything through.
  constexpr bool admits(E Value) const { return empty() || has(Value); }
  constexpr Set operator|(Set Other) const {
    Other.Bits |= Bits;
    return Other;
  }
  std::vector<E> values() const {
    std::vector<E> Result;
    for (unsigned I = 0; I < 64; ++I)
      if (Bits >> I & 1)
        Result.push_back(static_cast<E>(I));
    return Result;
  }

private:
  static constexpr uint64_t bit(E Value) { return uint64_t(1) << static_cast<unsigned>(Value); }
  uint64_t Bits = 0;
};

} // namespace atomcheck
