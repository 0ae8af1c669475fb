#include "Classifier/Recognise.h"

using namespace llvm;

namespace atomcheck {
namespace {

using Test = std::pair<const Value *, bool>;

/// Whether one of the first two inputs is that value, and the other has nothing to do with it.
bool takes(const Value *V, const Value *Seen) {
  return V->Inputs.size() >= 2 && ((V->Inputs[0] == Seen && !V->Inputs[1]->isSeen()) ||
                                   (V->Inputs[1] == Seen && !V->Inputs[0]->isSeen()));
}

/// The operation by which one word of the new value is made from the same word of the old.
Op operationOn(const Value *New, const Value *Seen, bool IsUpperWord) {
  switch (New->Action) {
  case Action::Sum: {
    bool HasSeen = false, Subtracts = !New->Tag;
    for (auto [Term, Factor] : zip(New->Inputs, New->Factors)) {
      if (Term == Seen && Factor == 1)
        HasSeen = true;
      else if (Term->isSeen() && (!IsUpperWord || Term->contains(Seen)))
        return Op::Unknown;
      else
        Subtracts &= Factor == uint32_t(-1);
    }
    return !HasSeen ? Op::Unknown : Subtracts && !IsUpperWord ? Op::Sub : Op::Add;
  }
  case Action::And:
    return takes(New, Seen) ? Op::And : Op::Unknown;
  case Action::Or:
    return takes(New, Seen) ? Op::Or : Op::Unknown;
  case Action::Xor:
    return takes(New, Seen) ? Op::Xor : Op::Unknown;
  case Action::Apply:
    return takes(New, Seen) && (New->Operation != Op::Sub || New->Inputs[0] == Seen)
               ? New->Operation
               : Op::Unknown;
  default:
    return Op::Unknown;
  }
}

Computation asWhole(Op Operation, Type Ty, unsigned Bits) {
  const TypeInfo &T = info(Ty);
  Ty = T.isFloat() ? typeOf(T.Kind, T.ElementBits, Bits / T.ElementBits)
                   : typeOf(heedsSign(Operation) ? T.Kind : Element::Signed, Bits);
  return Ty == Type::Unknown ? Computation() : Computation{Operation, Ty};
}

Computation arithmetic(const Attempt &A, unsigned Bits) {
  const Value *Low = A.Desired.front(), *Seen = A.Expected.front();
  // ptxas adds to both halves of the word, and then keeps one of the sums.
  if (Low->Action == Action::Insert)
    for (const Value *Sum : Low->Inputs)
      if (const TypeInfo &T = info(Sum->Ty);
          T.Lanes == 2 && operationOn(Sum, Seen, /*IsUpperWord=*/false) == Op::Add)
        return {Op::Add, typeOf(T.Kind, T.ElementBits)};

  Op Operation = operationOn(Low, Seen, /*IsUpperWord=*/false);
  bool IsOneNumber = info(Low->Ty).ElementBits == Bits;
  for (auto [New, Old] : drop_begin(zip(A.Desired, A.Expected))) {
    bool Fits = IsOneNumber ? New->Inputs == Low->Inputs
                : Low->Action == Action::Sum
                    ? operationOn(New, Old, /*IsUpperWord=*/true) == Op::Add && New->contains(Seen)
                    : operationOn(New, Old, /*IsUpperWord=*/false) == Operation &&
                          (!isMinMax(Operation) || info(Low->Ty).isFloat());
    if (!Fits)
      return {};
  }
  return Operation == Op::Unknown ? Computation() : asWhole(Operation, Low->Ty, Bits);
}

/// For a loop that compares the value seen with another, and stores one of the two.
Computation extreme(const Attempt &A, Test Order, bool HasOtherTests, unsigned Bits) {
  auto [Less, Holds] = Order;
  // The other tests of a float are for NaN and the zeros, on whose paths any order may be stored.
  if (Less->Action != Action::Less || info(Less->Ty).bits() != Bits ||
      (HasOtherTests && (!Holds || !info(Less->Ty).isFloat())))
    return {};
  bool SeenIsLeft = Less->Inputs[0] == A.Expected.back();
  if (!takes(Less, A.Expected.back()))
    return {};
  bool StoresSeen = A.Desired == A.Expected;
  if (!StoresSeen && (A.Desired.back() != Less->Inputs[SeenIsLeft] || A.Desired.front()->isSeen()))
    return {};
  bool SeenIsSmaller = SeenIsLeft == Holds;
  return asWhole(SeenIsSmaller == StoresSeen ? Op::Min : Op::Max, Less->Ty, Bits);
}

} // namespace

Computation recognise(const Round &R, const Attempt &Again, unsigned Bits) {
  if (Again.Desired.empty() || Again.Desired.size() != Again.Expected.size())
    return {};
  // The new value may have come through memory, by a way that was not followed.
  if (R.StoredSeenValue &&
      any_of(R.Loads, [&](auto *Load) { return Again.Desired[0]->contains(Load); }))
    return {};
  // Apart from the test of the outcome, which tests did the value seen have to pass?
  SmallVector<Test, 4> Tests;
  bool OutcomeAsFloats = false;
  for (auto [Condition, Holds] : R.Tests) {
    bool IsOutcome = Condition->Action == Action::Equal && any_of(Condition->Inputs, [&](auto *V) {
                       return is_contained(R.From.Expected, V);
                     });
    if (IsOutcome)
      OutcomeAsFloats |= info(Condition->Ty).isFloat();
    else if (any_of(Again.Expected, [&](const Value *V) { return Condition->contains(V); }))
      Tests.emplace_back(Condition, Holds);
  }

  Computation Found = arithmetic(Again, Bits);
  if (!Tests.empty() && !isMinMax(Found.Operation))
    Found = {};
  for (Test Each : Tests)
    if (Found.Operation == Op::Unknown)
      Found = extreme(Again, Each, Tests.size() > 1, Bits);
  // A loop that also stores what it saw is a push onto a list, which no exchange could do.
  if (Tests.empty() && !R.StoredSeenValue &&
      none_of(Again.Desired, [](const Value *V) { return V->isSeen(); }) &&
      all_of(Again.Expected, [](const Value *V) { return V->isSeen() && V->Inputs.empty(); }))
    Found = asWhole(Op::Xchg, Type::I32, Bits);
  Found.ComparesFloats = OutcomeAsFloats && Tests.empty();
  return Found;
}

} // namespace atomcheck
