#include "Classifier/Classifier.h"

#include "Classifier/Recognise.h"
#include "Classifier/SharedPath.h"
#include "Support/Trace.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"

#include <unordered_map>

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
    return Holds && Condition->Action == Action::Equal &&
           is_contained(Condition->Inputs, Expected) &&
           !all_of(Condition->Inputs, [](const Value *V) { return V->isSeen(); });
  });
}

/// Whether it stores a constant, once it has found that the constant is not there already.
bool storesMarker(const Path &P, const Attempt &Again) {
  return all_of(Again.Desired, [](const Value *V) { return V->isConstant(); }) &&
         any_of(P.Current.Tests, [&](const auto &Test) {
           auto [Condition, Holds] = Test;
           return !Holds && Condition->Action == Action::Equal && !Again.Desired.empty() &&
                  Condition->Inputs[1] == Again.Desired[0] &&
                  is_contained(Again.Expected, Condition->Inputs[0]) &&
                  !is_contained(P.Current.From.Expected, Again.Desired[0]);
         });
}

/// A load of this round that the expected value comes from.
const Value *loadBehind(const Path &P, const Attempt &Again) {
  const auto *Found = find_if(P.Current.Loads, [&](const Value *Load) {
    return any_of(Again.Expected, [&](const Value *Part) { return Part->contains(Load); });
  });
  return Found == P.Current.Loads.end() ? nullptr : *Found;
}

bool differByConstant(const Value *A, const Value *B) {
  auto Terms = [](const Value *const &V) {
    return V->Action == Action::Sum ? ArrayRef(V->Inputs) : ArrayRef(V);
  };
  return Terms(A) == Terms(B);
}

bool expectsNewValue(const Path &P, const Attempt &Again) {
  auto IsNew = [&](const Value *Part) {
    return Part->isSeen() && any_of(P.Current.Seen, [&](auto *V) { return Part->contains(V); });
  };
  if (any_of(Again.Expected, IsNew))
    return any_of(Again.Expected, [&](const Value *V) { return IsNew(V) && !isPinned(P, V); });
  // An address that could not be matched is taken for the same if the new value comes from the
  // load too, unless it is plainly a neighbour.
  const Value *Load = loadBehind(P, Again);
  return Load && !differByConstant(Load->Inputs[0], Again.Address) &&
         any_of(Again.Desired, [&](const Value *V) { return V->contains(Load); });
}

/// Counts a walk's steps outside the instructions of a round. A loop may keep a short arm out of
/// line; a thread that stays away for longer has left the loop.
class Absence {
public:
  Absence() = default;
  explicit Absence(const Round &R) : First(R.First), Last(R.Last) {}

  bool isLong(const Flow &Graph, const Path &P) {
    constexpr unsigned MaxSteps = 16;
    return (P.Next < First || P.Next > Last) && P.Next < Graph.size() &&
           Graph.inSameFunction(P.Next, First) && ++Steps > MaxSteps;
  }

private:
  unsigned First = 0, Last = ~0U, Steps = 0;
};

/// The questions about one CAS.
class Question {
public:
  /// `Start` is the CAS, or a call of its function.
  Question(Flow &Graph, ValuePool &Pool, unsigned Cas, unsigned Start)
      : Graph(Graph), Cas(Cas), Walk(Graph, Pool, Start) {}

  CasShape answer() {
    Walker::End End = Walk.walk(
        Walk.firstPath(), [&](const Path &P) { return watch(P); },
        [&](const Path &P, const Attempt &Again) { return meet(P, Again); });
    // It lies in a loop, and no path that was tried came round.
    bool IsInLoop = Graph.next(Cas) && Graph.shareCycle(Cas, Cas + 1);
    if (!WasReached || (End == Walker::End::SomePathsTried && IsInLoop && !IsFixed && !CameRound))
      raiseTo(CasRole::Undecided);
    // A cell that otherwise holds data is a lock too, if threads wait while the marker is there.
    if (Shape.Role == CasRole::Retry && AlwaysStoresMarker && Waits) {
      Shape = {{{}, CasRole::Lock}};
      NextCopies.clear();
    }
    Shape.CallerDecides = !IsFixed && Shape.Role == CasRole::Lone && returnsToUnknownCaller();
    return Shape;
  }

  /// Each other CAS that makes the next attempt, if the retry was unrolled or peeled.
  SmallSetVector<unsigned, 2> NextCopies;
  bool WasReached = false;

private:
  void raiseTo(CasRole Role) { Shape.Role = std::max(Shape.Role, Role); }

  bool isOnWayBack(const Path &P) const {
    return P.Next < Graph.size() && Graph.shareCycle(P.Next, Cas);
  }

  /// A copy of the CAS follows it at once. Further on, a loop around both may bring another CAS to
  /// the same address by chance.
  static bool mayMeetCopy(const Round &R) { return R.Number == 1 && !R.PassedCas; }

  bool mayAttemptAgain(const Path &P) const {
    return isOnWayBack(P) || (P.Next < Graph.size() && Graph.leadsToCas(P.Next) &&
                              (!P.Current.Number || mayMeetCopy(P.Current)));
  }

  Walker::Next watch(const Path &P) {
    // Once one way round is understood, a little more work shows whether the others do the same.
    unsigned MaxFurtherSteps = Shape.Role == CasRole::Probe ? 200 : 600;
    Waits |= P.Current.Waited;
    if ((RecordedRound == 2 || Shape.Role == CasRole::Probe) && ++FurtherSteps > MaxFurtherSteps)
      return Walker::Next::Finish;
    if (Away.isLong(Graph, P))
      return Walker::Next::DropPath;
    return mayAttemptAgain(P) ? Walker::Next::PassThrough : Walker::Next::DropPath;
  }

  /// A path has come to a CAS.
  Walker::Next meet(const Path &P, const Attempt &Again) {
    const Round &R = P.Current;
    if (!R.Number && Again.Index != Cas)
      return Walker::Next::PassThrough;
    if (!R.Number) {
      WasReached = true;
      IsFixed = all_of(Again.Expected, [](const Value *V) { return V->DependsOn.empty(); });
      return Walker::Next::FailAgain;
    }
    bool IsSelf = Again.Index == Cas, SameAddress = Again.Address == R.From.Address;
    bool IsRetry = SameAddress && (IsSelf || mayMeetCopy(R)) && retries(P, Again);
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
      bool ExpectsSame = Again.Expected == R.From.Expected;
      raiseTo(!SameAddress && ExpectsSame ? CasRole::Probe : CasRole::Lock);
      CameRound |= ExpectsSame;
      return Walker::Next::FailAgain;
    }
    CameRound = true;
    if (!SameAddress)
      raiseTo(CasRole::Probe);
    else if (!IsRetry && R.StoredSeenValue && loadBehind(P, Again))
      raiseTo(CasRole::Undecided);
    return !IsRetry && IsFixed ? Walker::Next::Finish : Walker::Next::DropPath;
  }

  bool retries(const Path &P, const Attempt &Again) {
    if (!expectsNewValue(P, Again))
      return false;
    bool SameUpdate = Again.form() == P.Current.From.form();
    // After a failed try for a lock, a CAS that reads the address anew is another atomic.
    if (Again.Index != Cas && IsFixed && none_of(Again.Expected, [](const Value *V) {
          return V->DependsOn.has(Dependence::Outcome);
        }))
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
    bool IsSelf = Again.Index == Cas, CameToSame = false;
    Absence Gone = IsSelf ? Absence(Failed.Current) : Absence();
    auto Watch = [&](const Path &At) {
      bool MayCome = IsSelf ? isOnWayBack(At) : At.Next < Graph.size() && Graph.leadsToCas(At.Next);
      return MayCome && !Gone.isLong(Graph, At) ? Walker::Next::PassThrough : Walker::Next::Finish;
    };
    auto Meet = [&](const Path &, const Attempt &Other) {
      if (Other.Index != Again.Index)
        return IsSelf ? Walker::Next::PassThrough : Walker::Next::Finish;
      CameToSame = Other.Address == Again.Address && Other.form() == Again.form();
      return CameToSame ? Walker::Next::DropPath : Walker::Next::Finish;
    };
    return Walk.walk(std::move(P), Watch, Meet) == Walker::End::Finished || !CameToSame;
  }

  void record(const Path &P, const Attempt &Again) {
    const Round &R = P.Current;
    bool IsSelf = Again.Index == Cas;
    if (RetriesItself && !IsSelf)
      return;
    Computation Found = recognise(R, Again, info(Graph.inst(Cas).Access.Ty).bits());
    // The second round, where there is one, knows more than the first.
    bool IsBetter = R.Number > RecordedRound || (IsSelf && !RetriesItself);
    if (IsSelf && !RetriesItself && Found.Operation != Op::Unknown)
      Away = Absence(R);
    RetriesItself |= IsSelf;
    AlwaysStoresMarker &= storesMarker(P, Again);
    if (IsSelf)
      NextCopies.clear();
    else
      NextCopies.insert(Again.Index);
    if (!IsBetter) {
      if (R.Number == RecordedRound)
        join(Found);
      return;
    }
    Disagrees = false;
    RecordedRound = R.Number;
    Shape = {{Found, CasRole::Retry}, &Graph.inst(R.First), &Graph.inst(R.Last)};
    for (auto [Branch, Caller] : make_first_range(R.Branches))
      if (Graph.inSameFunction(Branch, Cas))
        Shape.Branches.push_back(&Graph.inst(Branch));
  }

  /// The loop has an operation only if each way round it has that one. A float's minimum or maximum
  /// may have ways of its own for NaN and the zeros.
  void join(const Computation &Other) {
    auto IsFloatExtreme = [](const Computation &C) {
      return isMinMax(C.Operation) && info(C.Ty).isFloat();
    };
    if (Shape.Operation == Op::Unknown && IsFloatExtreme(Other) && !Disagrees) {
      std::tie(Shape.Operation, Shape.Ty) = std::tie(Other.Operation, Other.Ty);
    } else if (Other.Operation != Shape.Operation &&
               !(Other.Operation == Op::Unknown && IsFloatExtreme(Shape))) {
      Shape.Operation = Op::Unknown;
      Disagrees = true;
    }
    Shape.ComparesFloats &= Other.ComparesFloats;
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
  /// From the loop, once that is known.
  Absence Away;
  /// What it expects depends on nothing that can change.
  bool IsFixed = false;
  bool CameRound = false, RetriesItself = false, Disagrees = false;
  bool AlwaysStoresMarker = true, Waits = false;
  unsigned RecordedRound = 0, FurtherSteps = 0;
};

/// The short loop without other branches that the CAS lies in, if it does.
ArrayRef<Inst> blockLoopAround(const Flow &Graph, unsigned Cas) {
  constexpr unsigned MaxLength = 32;
  auto IsPlain = [&](unsigned At) {
    return At == Cas || is_contained({Kind::Other, Kind::Load}, Graph.inst(At).Kind);
  };
  unsigned End = Cas;
  while (End < Cas + MaxLength && IsPlain(End) && Graph.next(End))
    ++End;
  if (Graph.inst(End).Kind != Kind::Branch || Graph.targets(End).size() != 1)
    return {};
  unsigned Head = Graph.targets(End).front();
  if (Head > Cas || End - Head > MaxLength || !all_of(seq(Head, Cas), IsPlain))
    return {};
  return {&Graph.inst(Head), End - Head + 1};
}

/// What such a loop computes, if it retries whatever the registers hold on the way in. Most do, and
/// a library repeats a few of them thousands of times, so the answers are kept.
std::optional<Computation> retryByItself(ArrayRef<Inst> Loop, unsigned Cas) {
  constexpr size_t MaxKept = 1 << 16;
  thread_local std::unordered_map<size_t, std::optional<Computation>> Kept;
  if (Kept.size() == MaxKept)
    Kept.clear();
  hash_code Key = hash_value(Cas);
  for (const Inst &I : Loop)
    Key = hash_combine(Key, I.Form->fingerprint());
  auto [Answer, IsNew] = Kept.try_emplace(Key);
  if (IsNew) {
    Function Alone{.Code = Loop.vec()};
    Flow Graph(Alone);
    ValuePool Pool;
    CasShape Shape = Question(Graph, Pool, Cas, Cas).answer();
    if (Shape.Role == CasRole::Retry &&
        !is_contained({Op::Unknown, Op::Xchg, Op::Cas}, Shape.Operation))
      Answer->second = static_cast<const Computation &>(Shape);
  }
  return Answer->second;
}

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
    ArrayRef<Inst> Loop = blockLoopAround(Graph, Index);
    if (auto Retry = Loop.empty() ? std::nullopt : retryByItself(Loop, &I - Loop.data())) {
      Shape = {{*Retry, CasRole::Retry}, &Loop.front(), &Loop.back(), {&Loop.back()}, &I};
      continue;
    }
    // A function that several places call is a retry if any of them retries.
    Indices Starts = Graph.callsAround(Index);
    if (Starts.empty())
      Starts = {Index};
    for (unsigned Start : Starts) {
      std::optional<Question> Asked(std::in_place, Graph, Pool, Index, Start);
      CasShape Found = Asked->answer();
      // This call's arguments may rule the CAS out, or the way to it may be too hard to find.
      if (!Asked->WasReached && Start != Index)
        Found = Asked.emplace(Graph, Pool, Index, Index).answer();
      if (Start == Starts.front() || Found.Role > Shape.Role)
        Shape = Found;
      else if (Found.Role == CasRole::Retry && Found.Operation != Shape.Operation)
        Shape.Operation = Op::Unknown;
      for (unsigned Next : Asked->NextCopies)
        Copies.emplace_back(&I, &Graph.inst(Next));
    }
    Shape.Leader = &I;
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
