// Locations do most of the pairing. What they leave over is paired by kind: code generation can
// lose a location, and the PTX of Clang 19 and 20 keeps the innermost frame only.
#include "Analysis/Matching.h"

#include "llvm/ADT/DenseMap.h"

using namespace llvm;

namespace atomcheck {
namespace {

bool isKnown(Space S) { return S == Space::Global || S == Space::Shared; }

/// How likely it is that the observation came from the request; 0 if it cannot have.
unsigned affinity(const Request &R, const Observation &O) {
  const Atomic &Got = O.earliest().What;
  if (isKnown(R.Memory) && isKnown(Got.Memory) && R.Memory != Got.Memory)
    return 0;
  const TypeInfo &Asked = info(R.Ty), &Has = info(Got.Ty);
  // A load or store that is too wide becomes a CAS or an exchange.
  bool SameKind = isReadModifyWrite(R.Operation) || R.Ty == Type::I128;
  if (!SameKind || (Asked.bits() > Has.bits() && Has.bits()))
    return 0;
  bool SameOp =
      R.Operation == Got.Operation || (R.Operation == Op::Sub && Got.Operation == Op::Add);
  if (R.Operation == Op::Cas && !SameOp)
    return 0;
  return 1 + 16 * (SameOp && Asked.isFloat() == Has.isFloat()) + 8 * (Got.Operation == Op::Cas) +
         4 * (std::max(Asked.bits(), 32U) == std::max(Has.bits(), 32U)) + 2 * (R.Ty == Got.Ty) +
         (R.Memory == Got.Memory) + (R.Reach == Got.Reach && R.Order == Got.Order);
}

class Matcher {
public:
  Matcher(ArrayRef<Request> FromIR, const Observed &Seen) : Seen(Seen) {
    for (const Request &R : FromIR)
      add(R, Level::IR);
  }

  std::vector<Match> run() {
    // Any request can have become a CAS, so those that became something else are settled first.
    for (Kind K : {Kind::Rmw, Kind::Cas})
      for (const Observation &O : Seen.Operations)
        if ((O.Machine ? O.Machine : O.FromPtx)->Is == K && !attachByLocation(O))
          Orphans.push_back(&O);
    adoptOrphans();
    for (const Observation *O : Orphans)
      Matches[ownRequest(*O)].Main.push_back(O);

    // Loads, stores and fences in inline PTX have no request in the IR.
    for (const Observation &O : Seen.Operations)
      if (O.FromPtx && !O.FromPtx->isAtomic() && isPtxAtomic(*O.FromPtx) && !explainedByIR(O))
        ownRequest(O);
    for (const Observation &O : Seen.Operations)
      if (!(O.Machine ? O.Machine : O.FromPtx)->isAtomic())
        for (size_t Index : located(O))
          Matches[Index].Beside.push_back(&O);
    findMerges();
    return std::move(Matches);
  }

private:
  /// Unrolled copies ask for the same thing at the same place, and fold into one match.
  size_t add(const Request &R, Level From) {
    auto &Here = ByLocation[R.Where];
    for (size_t Index : Here)
      if (Matches[Index].From == From && Atomic(Matches[Index].Asked) == R &&
          Matches[Index].Asked.Callee == R.Callee)
        return Index;
    Here.push_back(Matches.size());
    if (R.Where.size() > 1)
      ByInnermost[R.Where.front()].push_back(Matches.size());
    Matches.push_back({R, From});
    return Here.back();
  }

  /// The matches at the observation's location.
  ArrayRef<size_t> located(const Observation &O) {
    ArrayRef<size_t> Exact = ByLocation[O.Where];
    return Exact.empty() && O.FromPtx && O.Where.size() == 1 ? ByInnermost[O.Where.front()] : Exact;
  }

  bool explainedByIR(const Observation &O) {
    return any_of(located(O), [&](size_t Index) { return Matches[Index].From == Level::IR; });
  }

  /// The candidate with the greatest affinity; among equals, the first that has nothing yet. A CAS
  /// goes to one that has a native instruction only if there is no other.
  std::optional<size_t> best(ArrayRef<size_t> Candidates, const Observation &O) const {
    std::optional<size_t> Best;
    std::tuple<bool, unsigned, bool> Highest;
    for (size_t Index : Candidates) {
      const Match &M = Matches[Index];
      bool Contradicts = O.earliest().Is == Kind::Cas && !M.Main.empty() &&
                         M.Main.front()->earliest().Is == Kind::Rmw;
      std::tuple Score(!Contradicts, affinity(M.Asked, O), M.Main.empty());
      if (std::get<1>(Score) && Score > Highest) {
        Highest = Score;
        Best = Index;
      }
    }
    return Best;
  }

  bool attach(ArrayRef<size_t> Candidates, const Observation &O) {
    // All that one PTX instruction became stays together.
    auto Known = O.FromPtx ? Owner.find(O.FromPtx) : Owner.end();
    std::optional<size_t> Index = Known != Owner.end() ? Known->second : best(Candidates, O);
    if (Index) {
      Matches[*Index].Main.push_back(&O);
      Owner[O.FromPtx] = *Index;
    }
    return Index.has_value();
  }

  bool attachByLocation(const Observation &O) { return attach(ByLocation[O.Where], O); }

  void adoptOrphans() {
    stable_sort(Orphans, [](const Observation *A, const Observation *B) {
      return A->earliest().Address < B->earliest().Address;
    });
    erase_if(Orphans, [&](const Observation *O) {
      if (ArrayRef<size_t> SameInnermost = located(*O); !SameInnermost.empty())
        return attach(SameInnermost, *O);
      // An atomic with a full location of its own is inline assembly.
      if (!O->Where.empty() && all_of(O->Where, [](const Frame &F) { return F.Line != 0; }) &&
          O->FromPtx)
        return false;
      SmallVector<size_t> Waiting;
      for (auto [Index, M] : enumerate(Matches))
        if (M.Main.empty() && M.Asked.Memory != Space::Private)
          Waiting.push_back(Index);
      return attach(Waiting, *O);
    });
  }

  size_t ownRequest(const Observation &O) {
    const Inst &I = O.earliest();
    Request R{I.What, O.Where};
    if (int Value = 0; O.FromPtx && !I.operands().rsplit(',').second.trim().getAsInteger(0, Value))
      R.Operand = Value;
    if (O.FromPtx)
      return add(R, Level::Ptx);
    // An instruction tells the widest scope that it serves, not the one that was asked for.
    R.Reach = Scope::Unknown;
    if (!O.Where.empty() && O.Where.front().Line)
      return add(R, Level::Machine);
    // Without a location, only the copies of one retry loop belong together.
    unsigned Index = O.Shape.PeeledFrom.value_or(O.Machine - Seen.Machine->Code.data());
    const Observation *Loop = &O;
    if (O.Shape.PeeledFrom)
      Loop = &*find_if(Seen.Operations, [&](const Observation &L) {
        return L.Machine == &Seen.Machine->Code[Index];
      });
    auto [Entry, IsNew] = Unlocated.try_emplace(
        Loop->Shape.Is == CasRole::Retry ? ~Loop->Shape.First : Index, Matches.size());
    if (IsNew)
      Matches.push_back({R, Level::Machine});
    return Entry->second;
  }

  /// Code generation can merge the atomics of two branches into one, which then has line 0.
  void findMerges() {
    for (Match &M : Matches) {
      if (!M.Main.empty() || !isReadModifyWrite(M.Asked.Operation) ||
          M.Asked.Memory == Space::Private)
        continue;
      for (auto [Index, Other] : enumerate(Matches))
        if (Atomic(Other.Asked) == M.Asked && !Other.Main.empty() &&
            (M.Beside.empty() || any_of(Other.Main, [&](const Observation *O) {
               return O->Where != Other.Asked.Where;
             })))
          M.MergedInto = Index;
    }
  }

  const Observed &Seen;
  std::vector<Match> Matches;
  std::map<Frames, SmallVector<size_t, 1>> ByLocation;
  std::map<Frame, SmallVector<size_t, 1>> ByInnermost;
  std::map<unsigned, size_t> Unlocated;
  DenseMap<const Inst *, size_t> Owner;
  std::vector<const Observation *> Orphans;
};

} // namespace

std::vector<Match> match(ArrayRef<Request> FromIR, const Observed &Seen) {
  return Matcher(FromIR, Seen).run();
}

} // namespace atomcheck
