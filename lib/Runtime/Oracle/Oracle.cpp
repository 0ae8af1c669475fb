// Searches for a serial order, component by component and rule by rule.
#include "Runtime/Oracle/Oracle.h"

#include "llvm/ADT/IntEqClasses.h"

using namespace llvm;

namespace atomcheck::runtime {

static bool someOrderFits(const History &H, const Semantics &M, bool WithResults, Bits State,
                          unsigned Left) {
  if (!Left)
    return M.key(State) == M.key(H.Final);
  for (auto [I, Step] : enumerate(H.Steps))
    if (Left >> I & 1 && (!WithResults || M.key(Step.Returned) == M.key(State)) &&
        someOrderFits(H, M, WithResults, M.apply(State, Step.Operand, Step.Expected),
                      Left & ~(1U << I)))
      return true;
  return false;
}

/// Each call is an edge from the value that it returned to the one that it must have stored. With
/// one more edge from the final value to the first, a serial order is an Euler circuit.
static bool resultsChain(const History &H, const Semantics &M) {
  std::vector<std::pair<Bits, unsigned>> Sources, Targets;
  auto Edge = [&](Bits From, Bits To) {
    Sources.emplace_back(M.key(From), Sources.size());
    Targets.emplace_back(M.key(To), Targets.size());
  };
  Edge(H.Final, H.Initial);
  for (const History::Step &Step : H.Steps)
    Edge(Step.Returned, M.apply(Step.Returned, Step.Operand, Step.Expected));
  sort(Sources);
  sort(Targets);
  IntEqClasses Connected(Sources.size());
  for (size_t I = 0; I < Sources.size(); ++I) {
    if (Sources[I].first != Targets[I].first)
      return false;
    Connected.join(Sources[I].second, Targets[I].second);
    if (I && Sources[I].first == Sources[I - 1].first)
      Connected.join(Sources[I].second, Sources[I - 1].second);
  }
  Connected.compress();
  return Connected.getNumClasses() == 1;
}

bool History::fits(const Semantics &M, bool WithResults) const {
  if (Steps.size() <= Trial::MaxSmall)
    return someOrderFits(*this, M, WithResults, Initial, (1U << Steps.size()) - 1);
  if (WithResults)
    return resultsChain(*this, M);
  // The operands of a crowd give the same final value in every order.
  Bits State = Initial;
  for (const Step &Each : Steps)
    State = M.apply(State, Each.Operand, Each.Expected);
  return M.key(State) == M.key(Final);
}

Oracle::Oracle(const Subject &S) : S(S) {
  bool Compares = S.Ty.isFloat() && isMinMax(S.Operation);
  for (Flush Flushes : {Flush::Nowhere, Flush::InGlobal, Flush::Everywhere}) {
    // Hardware flushes in its add alone.
    if (Flushes > S.MayFlush || (Flushes != Flush::Nowhere && !S.Ty.isF32()) ||
        (Flushes == Flush::InGlobal && Compares))
      continue;
    Rules.push_back({NaNRule::NumberWins, true, Flushes});
    if (!Compares)
      continue;
    Rules.push_back({NaNRule::NumberWins, false, Flushes});
    for (NaNRule NaNs : {NaNRule::NaNWins, NaNRule::MemoryStays, NaNRule::OperandWins})
      Rules.append({{NaNs, true, Flushes}, {NaNs, false, Flushes}});
    Rules.push_back({NaNRule::TotalOrder, true, Flushes});
  }
  Remaining = (1U << Rules.size()) - 1;
}

Semantics Oracle::semantics(unsigned RuleIndex, const Trial &T) const {
  const Rule &R = Rules[RuleIndex];
  return {S.Operation, isMove(S.Operation) ? S.Ty : S.Ty.component(), R.NaNs, R.OrdersZeros,
          R.Flushes > (T.InShared ? Flush::InGlobal : Flush::Nowhere)};
}

SmallVector<History, 2> Oracle::histories(const Trial &T, Observed O) const {
  unsigned Whole = S.Ty.bytes(), Part = isMove(S.Operation) ? Whole : S.Ty.componentBytes();
  SmallVector<History, 2> All;
  for (auto [I, C] : enumerate(T.Calls))
    for (unsigned At = 0; At < Whole; At += Part) {
      unsigned Offset = C.Offset + At;
      auto *H = find_if(All, [&](const History &Known) { return Known.Offset == Offset; });
      if (H == All.end())
        H = &All.emplace_back(
            History{Offset, readBits(&T.Memory[Offset], Part), readBits(O.Memory + Offset, Part)});
      H->Steps.push_back({C.Operand >> 8 * At & ones(8 * Part), C.Expected,
                          readBits(O.Results + I * Whole + At, Part)});
    }
  return All;
}

std::optional<unsigned> Oracle::damagedByte(const Trial &T, Observed O) const {
  Arena Wanted = T.Memory;
  for (const Call &C : T.Calls)
    std::memcpy(&Wanted[C.Offset], O.Memory + C.Offset, S.Ty.bytes());
  if (!std::memcmp(Wanted.data(), O.Memory, ArenaBytes))
    return std::nullopt;
  return std::mismatch(Wanted.begin(), Wanted.end(), O.Memory).first - Wanted.begin();
}

Oracle::RuleSet Oracle::fitting(const Trial &T, Observed O, RuleSet Among) const {
  if (damagedByte(T, O))
    return 0;
  Among &= (1U << Rules.size()) - 1;
  for (const History &H : histories(T, O))
    for (unsigned I = 0; I < Rules.size(); ++I)
      if (Among >> I & 1 && !H.fits(semantics(I, T), S.Returns))
        Among &= ~(1U << I);
  return Among;
}

bool Oracle::accepts(const Trial &T, Observed O) {
  RuleSet Fitting = fitting(T, O, Remaining);
  Remaining = Fitting ? Fitting : Remaining;
  return Fitting;
}

std::string Oracle::rule() const {
  return describe(Rules[countr_zero(Remaining)], S.Operation, S.Ty);
}

} // namespace atomcheck::runtime
