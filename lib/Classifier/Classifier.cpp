#include "Classifier/Classifier.h"

#include "Classifier/Recognise.h"
#include "Classifier/SharedPath.h"
#include "Support/Trace.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace atomcheck {

Names enumNames(CasRole) {
  static constexpr StringLiteral All[] = {"unreachable", "lone",      "lock",
                                          "probe",       "undecided", "retry"};
  return All;
}

namespace {

/// Whether the path has found the value equal to one that it knew beforehand. A lock that looks
/// before it tries expects what it read, but only ever the one value that means "free".
bool isPinned(const Path &P, const Value *Expected) {
  return any_of(P.Current.Tests, [&](const auto &Test) {
    auto [Condition, Holds] = Test;
    return Holds && Condition->Action == Action::Equal && is_contained(Condition->Inputs, Expected) &&
           !all_of(Condition->Inputs, [](const Value *V) { return V->isSeen(); });
  });
}

/// A load of this round that the expected value comes from.
const Value *loadBehind(const Path &P, const Attempt &Again) {
  const auto *Found = find_if(P.Current.Loads, [&](const Value *Load) {
    return any_of(Again.Expected, [&](const Value *Part) { return Part->contains(Load); });
  });
  return Found == P.Current.Loads.end() ? nullptr : *Found;
}

bool expectsNewValue(const Path &P, const Attempt &Again) {
  if (any_of(Again.Expected, [&](const Value *V) { return V->isSeen(); }))
    return any_of(Again.Expected, [&](const Value *V) { return V->isSeen() && !isPinned(P, V); });
  // One address can be spelled in two ways. Then the new value, too, must come from the load.
  const Value *Load = loadBehind(P, Again);
  return Load && any_of(Again.Desired, [&](const Value *V) { return V->contains(Load); }) &&
         Load->Inputs[0]->Inputs != Again.Address->Inputs;
}

/// The questions about one CAS.
class Question {
public:
  Question(Flow &Graph, ValuePool &Pool, unsigned Cas)
      : Graph(Graph), Cas(Cas), Walk(Graph, Pool, Cas) {}

  CasShape answer() {
    Path P = Walk.firstPath();
    Walk.attempt(P, /*Succeeds=*/false);
    IsFixed = all_of(P.Current.From.Expected, [](const Value *V) { return V->DependsOn.empty(); });
    Walker::End End = Walk.walk(
        std::move(P), [&](const Path &P, const Attempt &Again) { return meet(P, Again); },
        [](const Path &) { return false; });
    if (End == Walker::End::OutOfTime && !IsFixed)
      raiseTo(CasRole::Undecided);
    Shape.CallerDecides = !IsFixed && Shape.Role == CasRole::Lone && returnsToUnknownCaller();
    return Shape;
  }

  /// The other CAS that makes the next attempt, if the retry was unrolled or peeled.
  std::optional<unsigned> NextCopy;

private:
  void raiseTo(CasRole Role) { Shape.Role = std::max(Shape.Role, Role); }

  /// A path from the failed CAS has come to a CAS.
  Walker::Next meet(const Path &P, const Attempt &Again) {
    const Round &R = P.Current;
    bool IsSelf = Again.Index == Cas, SameAddress = Again.Address == R.From.Address;
    bool IsRetry = SameAddress && retries(P, Again);
    trace("classifier", [&] {
      return formatv("CAS at {0:x} fails, round {1}: CAS at {2:x}, {3} address, {4}",
                     Graph.inst(Cas).Address, R.Number, Graph.inst(Again.Index).Address,
                     SameAddress ? "same" : "another", IsRetry ? "a retry" : "no retry");
    });
    if (IsRetry)
      record(P, Again);
    if (!IsSelf)
      return IsRetry ? Walker::Next::DropPath : Walker::Next::PassThrough;
    // The first round starts from registers that could not all be traced; the second has made its
    // own values.
    if (R.Number == 1) {
      raiseTo(CasRole::Lock);
      return Walker::Next::FailAgain;
    }
    if (!SameAddress)
      raiseTo(CasRole::Probe);
    else if (!IsRetry && R.StoredSeenValue && loadBehind(P, Again))
      raiseTo(CasRole::Undecided);
    // Another way round the loop may show better what it computes.
    constexpr unsigned MaxWaysRound = 6;
    bool IsSettled = IsRetry ? Shape.Operation != Op::Unknown || ++WaysRound == MaxWaysRound : IsFixed;
    return IsSettled ? Walker::Next::Finish : Walker::Next::DropPath;
  }

  bool retries(const Path &P, const Attempt &Again) {
    if (!expectsNewValue(P, Again))
      return false;
    bool SameUpdate = Again.form() == P.Current.From.form();
    // Another CAS that reads the address anew may well be another atomic.
    if (Again.Index != Cas && !SameUpdate &&
        none_of(Again.Expected, [](const Value *V) { return V->DependsOn.has(Dependence::Outcome); }))
      return false;
    if (Shape.Role == CasRole::Retry)
      return true;
    // A loop may ignore the outcome, and go by what it reads. It then tries the same update.
    return successChangesCourse(P, Again, /*SameReload=*/true) ||
           (SameUpdate && successChangesCourse(P, Again, /*SameReload=*/false));
  }

  /// Whether the thread might not have made that attempt, had the one before succeeded. If it would
  /// have in any case, it is going through a list, and not retrying.
  bool successChangesCourse(const Path &Failed, const Attempt &Again, bool SameReload) {
    Path P = *Failed.BeforeAttempt;
    P.Facts = Failed.Facts;
    Walk.attempt(P, /*Succeeds=*/true, /*Variant=*/!SameReload);
    auto Meet = [&](const Path &, const Attempt &Other) {
      if (Other.Index != Again.Index)
        return Walker::Next::PassThrough;
      bool IsSame = Other.Address == Again.Address && Other.form() == Again.form();
      return IsSame ? Walker::Next::DropPath : Walker::Next::Finish;
    };
    return Walk.walk(std::move(P), Meet, [](const Path &) { return true; }) !=
           Walker::End::NoPathLeft;
  }

  void record(const Path &P, const Attempt &Again) {
    const Round &R = P.Current;
    bool IsSelf = Again.Index == Cas;
    if (RetriesItself && !IsSelf)
      return;
    Computation Found = recognise(R, Again, info(Graph.inst(Cas).Access.Ty).bits());
    // The second round, where there is one, knows more than the first.
    bool IsBetter = Shape.Role != CasRole::Retry || R.Number > RecordedRound ||
                    (IsSelf && !RetriesItself) || Found.Operation != Op::Unknown;
    RetriesItself |= IsSelf;
    NextCopy = IsSelf ? std::nullopt : std::optional(Again.Index);
    if (!IsBetter || R.Number < RecordedRound)
      return;
    RecordedRound = R.Number;
    Shape = {{Found, CasRole::Retry}, &Graph.inst(R.First), &Graph.inst(R.Last)};
    for (auto [Branch, Caller] : make_first_range(R.Branches))
      if (Graph.inSameFunction(Branch, Cas))
        Shape.Branches.push_back(&Graph.inst(Branch));
  }

  bool returnsToUnknownCaller() const {
    std::optional<unsigned> At = Cas;
    while (At && Graph.inst(*At).Kind != Kind::Return)
      At = Graph.next(*At);
    return At && Graph.targets(*At).empty();
  }

  Flow &Graph;
  unsigned Cas;
  Walker Walk;
  CasShape Shape;
  /// What it expects depends on nothing that can change.
  bool IsFixed = false;
  bool RetriesItself = false;
  unsigned RecordedRound = 0, WaysRound = 0;
};

} // namespace

CasShapes classify(ArrayRef<Function> Functions) {
  CasShapes Shapes;
  if (none_of(Functions, [](const Function &F) {
        return any_of(F.Code, [](const Inst &I) { return I.Kind == Kind::Cas; });
      }))
    return Shapes;

  Flow Graph(Functions);
  SmallVector<std::pair<const Inst *, const Inst *>> Copies;
  for (unsigned Index = 0; Index < Graph.size(); ++Index) {
    const Inst &I = Graph.inst(Index);
    if (I.Kind != Kind::Cas)
      continue;
    ValuePool Pool;
    CasShape &Shape = Shapes[&I];
    if (std::optional<unsigned> Native = nativeThatAlwaysServes(Graph, Pool, Index)) {
      Shape.Role = CasRole::Unreachable;
Shape.Leader = &Graph.inst(*Native);
      continue;
    }
    Question Asked(Graph, Pool, Index);
    Shape = Asked.answer();
    Shape.Leader = &I;
    if (Asked.NextCopy)
      Copies.emplace_back(&I, &Graph.inst(*Asked.NextCopy));
  }

  // The last round of an unrolled retry is followed by none, and is a retry all the same.
  for (auto [Earlier, Later] : Copies) {
    CasShape &First = Shapes[Earlier], &Second = Shapes[Later];
    const Inst *Replaced = Second.Leader;
    if (Second.Role != CasRole::Retry)
      Second = First;
    for (CasShape &Shape : make_second_range(Shapes))
      if (Shape.Leader == Replaced)
        Shape.Leader = First.Leader;
  }
  return Shapes;
}

} // namespace atomcheck
