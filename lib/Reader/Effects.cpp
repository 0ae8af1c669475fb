#include "Reader/Effects.h"

#include "llvm/ADT/Hashing.h"

using namespace llvm;

namespace atomcheck {

Operand Effects::emit(Step S) {
  Steps.push_back(std::move(S));
  return {Operand::From::Step, Steps.size() - 1};
}

Operand Effects::emit(enum Action A, ArrayRef<Operand> Inputs, uint64_t Tag) {
  return emit({.Action = A, .Tag = Tag, .Inputs = Operands(Inputs)});
}

Operand Effects::shiftLeft(Operand Value, Operand Count) {
  if (Count.isConstant() && Count.Value < 32)
    return emit(Action::Product, {Value, Operand::constant(1U << Count.Value)});
  return emit(Action::Offset, {Value, Count});
}

Operand Effects::compare(StringRef Relation, Type Ty, ArrayRef<Operand> Left,
                         ArrayRef<Operand> Right) {
  struct Row {
    std::array<StringRef, 4> Words;
    enum Action Action;
    bool Swapped, Inverted;
  };
  static constexpr Row Relations[] = {
      {{"eq", "equ", "nlg"}, Action::Equal, /*Swapped=*/false, /*Inverted=*/false},
      {{"ne", "neu", "neq", "lg"}, Action::Equal, false, true},
      {{"lt", "ltu", "nge", "lo"}, Action::Less, false, false},
      {{"ge", "geu", "nlt", "hs"}, Action::Less, false, true},
      {{"gt", "gtu", "nle", "hi"}, Action::Less, true, false},
      {{"le", "leu", "ngt", "ls"}, Action::Less, true, true},
  };
  const Row *Found =
      find_if(Relations, [&](const Row &R) { return is_contained(R.Words, Relation); });
  if (Relation.empty() || Found == std::end(Relations) || Left.empty() ||
      Left.size() != Right.size())
    return emit(Action::Opaque, to_vector_of<Operand>(concat<const Operand>(Left, Right)),
                hash_value(Relation));

  if (Found->Swapped)
    std::swap(Left, Right);
  Step Upper{.Action = Found->Action, .Ty = Ty, .Inputs = {Left.back(), Right.back()}};
  bool IsWide = Left.size() > 1;
  if (IsWide && Found->Action == Action::Less)
    Upper.Inputs.append({Left.front(), Right.front()});
  Operand Result = emit(Upper);
  if (IsWide && Found->Action == Action::Equal) {
    Operand Lower = emit({.Action = Action::Equal, .Ty = Ty, .Inputs = {Left[0], Right[0]}});
    Result = emit(Action::And, {Lower, Result});
  }
  return Found->Inverted ? invert(Result) : Result;
}

void Effects::writeOpaque(ArrayRef<Reg> Registers, ArrayRef<Operand> Inputs, uint64_t Tag,
                          enum Action A) {
  for (auto [Part, R] : enumerate(Registers))
    write(R, emit(A, Inputs, Tag + Part));
}

void Effects::writeApplied(ArrayRef<Reg> Registers, Op Operation, Type Ty, ArrayRef<Operand> Left,
                           ArrayRef<Operand> Right) {
  Operands Inputs;
  for (auto [L, R] : zip(Left, Right))
    Inputs.append({L, R});
  for (auto [Part, R] : enumerate(Registers))
    write(R, emit({Action::Apply, Operation, Ty, Part, Inputs}));
}

bool Effects::writes(Reg R) const {
  return is_contained(make_first_range(Writes), R) || is_contained(Results, R);
}

} // namespace atomcheck
