// Locations do most of the pairing. What they leave over is paired by kind: code generation can
// lose a location, and the PTX of Clang 19 and 20 keeps the innermost frame only.
#include "Attribution/Matching.h"

#include "llvm/ADT/BitVector.h"

#include "llvm/ADT/DenseMap.h"

using namespace llvm;

namespace atomcheck {
namespace {

bool isKnown(Space S) { return S == Space::Global || S == Space::Shared; }

/// How well an instruction fits a request. The earlier a criterion stands, the more it weighs.
struct Affinity {
  /// A CAS goes to a request that has a native instruction only if there is no other.
  bool AgreesWithOthers = false;
  /// It is that operation, or a retry that computes it.
  bool SameOperation = false;
  bool IsCas = false;
  bool SameWidth = false;
  bool SameType = false;
  bool SameSpace = false;
  bool SameSemantics = false;
  bool StillWaiting = false;

  auto operator<=>(const Affinity &) const = default;
};

/// None if the observation cannot have come from the request.
std::optional<Affinity> affinity(const Match &M, const Observation &O) {
  const Request &R = M.Asked;
  const Atomic &Got = O.earliest().Access;
  if (isKnown(R.Memory) && isKnown(Got.Memory) && R.Memory != Got.Memory)
    return std::nullopt;
  const TypeInfo &Asked = info(R.Ty), &Has = info(Got.Ty);
  // A load or store that is too wide becomes a CAS or an exchange.
  bool SameKind = isReadModifyWrite(R.Operation) || R.Ty == Type::I128;
  if (!SameKind || (Asked.bits() > Has.bits() && Has.bits()))
    return std::nullopt;
  auto Computes = [&](Op Operation, Type Ty) {
    return (R.Operation == Operation || (R.Operation == Op::Sub && Operation == Op::Add)) &&
           Asked.isFloat() == info(Ty).isFloat();
  };
  if (R.Operation == Op::Cas && Got.Operation != Op::Cas)
    return std::nullopt;
  // The runtime library's own loops compute nothing that has a name.
  bool IsExpansion = O.Shape.Operation != Op::Unknown && O.Shape.Operation != Op::Xchg;
  return Affinity{.AgreesWithOthers = O.earliest().Kind != Kind::Cas || M.Performers.empty() ||
                                      M.Performers.front()->earliest().Kind != Kind::Rmw,
                  .SameOperation =
                      (Computes(Got.Operation, Got.Ty) && !(R.InRuntime && IsExpansion)) ||
                      Computes(O.Shape.Operation, O.Shape.Ty),
                  .IsCas = Got.Operation == Op::Cas,
                  .SameWidth = std::max(Asked.bits(), 32U) == std::max(Has.bits(), 32U),
                  .SameType = R.Ty == Got.Ty,
                  .SameSpace = R.Memory == Got.Memory,
                  .SameSemantics = R.Scope == Got.Scope && R.Order == Got.Order,
                  .StillWaiting = M.Performers.size() < std::max<size_t>(M.Blocks.size(), 1)};
}

/// Whether a thread that runs one block may go on to the other, without going round a loop.
bool leadsTo(const SourceFunction &F, unsigned From, unsigned To) {
  // An edge to a block that the search is still in goes round a loop.
  enum class State : uint8_t { New, Open, Done };
  std::vector<State> States(F.Successors.size());
  BitVector Reaches(F.Successors.size());
  SmallVector<std::pair<unsigned, unsigned>> Stack = {{0, 0}};
  while (!Stack.empty()) {
    auto [Block, Edge] = Stack.back();
    States[Block] = State::Open;
    if (Edge < F.Successors[Block].size()) {
      ++Stack.back().second;
      if (unsigned Next = F.Successors[Block][Edge]; States[Next] == State::New)
        Stack.emplace_back(Next, 0);
      continue;
    }
    Reaches[Block] =
        Block == To || any_of(F.Successors[Block], [&](unsigned S) { return Reaches.test(S); });
    States[Block] = State::Done;
    Stack.pop_back();
  }
  return Reaches[From];
}

/// The last operand of a PTX instruction, if it is a number.
std::optional<int> constantOperand(const Observation &O) {
  if (int Value = 0;
      O.FromPtx && !StringRef(O.FromPtx->text()).rsplit(',').second.trim().getAsInteger(0, Value))
    return Value;
  return std::nullopt;
}

class Matcher {
public:
  Matcher(const SourceFunction *Source, const Observed &Seen) : Source(Source), Seen(Seen) {
    for (const Request &R : Source ? ArrayRef(Source->Requests) : ArrayRef<Request>())
      Matches[add(R, Level::IR)].Blocks.push_back(R.Block);
  }

  std::vector<Match> run() {
    // Any request can have become a CAS, so those that became something else are settled first.
    for (Kind K : {Kind::Rmw, Kind::Cas})
      for (const Observation &O : Seen.Operations)
        if (O.latest().Kind == K && !attachByLocation(O))
          Orphans.push_back(&O);
    adoptOrphans();
    for (const Observation *O : Orphans)
      Matches[ownRequest(*O)].Performers.push_back(O);

    // Loads, stores and fences in inline PTX have no request in the IR.
    for (const Observation &O : Seen.Operations)
      if (O.FromPtx && !O.FromPtx->isAtomic() && isPtxAtomic(*O.FromPtx) && !explainedByIR(O))
        ownRequest(O);
    for (const Observation &O : Seen.Operations)
      if (!O.latest().isAtomic())
        for (size_t Index : located(O))
          Matches[Index].Companions.push_back(&O);
    for (Match &M : Matches) {
      adoptAccesses(M);
      findFate(M);
    }
    return std::move(Matches);
  }

private:
  /// Unrolled copies ask for the same thing at the same place, and fold into one match.
  size_t add(const Request &R, Level From) {
    auto &Here = ByLocation[R.Where];
    for (size_t Index : Here)
      if (Matches[Index].From == From && Atomic(Matches[Index].Asked) == R &&
          Matches[Index].Asked.Callee == R.Callee && Matches[Index].Asked.InRuntime == R.InRuntime)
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

  /// The first of the candidates with the greatest affinity.
  std::optional<size_t> best(ArrayRef<size_t> Candidates, const Observation &O) const {
    std::optional<size_t> Best;
    std::optional<Affinity> Highest;
    for (size_t Index : Candidates)
      if (std::optional<Affinity> Own = affinity(Matches[Index], O); Own > Highest) {
        Highest = Own;
        Best = Index;
      }
    return Best;
  }

  bool attach(ArrayRef<size_t> Candidates, const Observation &O) {
    // All that one PTX instruction became stays together.
    auto Known = O.FromPtx ? Owner.find(O.FromPtx) : Owner.end();
    std::optional<size_t> Index = Known != Owner.end() ? Known->second : best(Candidates, O);
    if (Index) {
      Matches[*Index].Performers.push_back(&O);
      Owner[O.FromPtx] = *Index;
    }
    return Index.has_value();
  }

  static bool isWaiting(const Match &M) { return M.Performers.size() < M.Blocks.size(); }

  bool attachByLocation(const Observation &O) {
    SmallVector<size_t, 1> Here = ByLocation[O.Where];
    if (O.MayShareLocation && !O.FromPtx)
      erase_if(Here, [&](size_t Index) { return !isWaiting(Matches[Index]); });
    return attach(Here, O);
  }

  /// Gives an atomic load or store that has no instruction those that may have lost their location.
  void adoptAccesses(Match &M) {
    Op Asked = M.Asked.Operation;
    auto Fits = [&](const Observation *O) { return O->latest().Access.Operation == Asked; };
    if ((Asked == Op::Load || Asked == Op::Store) && none_of(M.Companions, Fits))
      copy_if(make_pointer_range(Seen.Operations), std::back_inserter(M.Companions),
              [&](const Observation *O) { return O->MayShareLocation && !O->FromPtx && Fits(O); });
  }

  void adoptOrphans() {
    stable_sort(Orphans, [](const Observation *A, const Observation *B) {
      return A->earliest().Address < B->earliest().Address;
    });
    erase_if(Orphans, [&](const Observation *O) {
      SmallVector<size_t> SameInnermost(located(*O));
      bool InClause = O->MayShareLocation && !O->FromPtx;
      if (!SameInnermost.empty() && !InClause)
        return attach(SameInnermost, *O);
      // An atomic with a full location of its own is inline assembly.
      if (!O->Where.empty() && all_of(O->Where, [](const Frame &F) { return F.Line != 0; }) &&
          O->FromPtx)
        return false;
      SmallVector<size_t> Waiting;
      for (auto [Index, M] : enumerate(Matches))
        if ((M.Performers.empty() || (InClause && isWaiting(M))) &&
            M.Asked.Memory != Space::Private)
          Waiting.push_back(Index);
      return attach(Waiting, *O) || attach(SameInnermost, *O);
    });
  }

  size_t ownRequest(const Observation &O) {
    const Inst &I = O.earliest();
    Request R{I.Access, O.Where};
    R.Operand = constantOperand(O);
    if (O.FromPtx)
      return add(R, Level::Ptx);
    // An instruction tells the widest scope that it serves, not the one that was asked for.
    R.Scope = Scope::Unknown;
    if (!O.Where.empty() && O.Where.front().Line)
      return add(R, Level::Machine);
    // Without a location, only the parts of one atomic belong together.
    auto [Entry, IsNew] =
        Unlocated.try_emplace(O.Shape.Leader ? O.Shape.Leader : O.Machine, Matches.size());
    if (IsNew)
      Matches.push_back({R, Level::Machine});
    return Entry->second;
  }

  bool hasInstruction(const Match &M) const {
    return M.Asked.Operation != Op::Fence
               ? !M.Performers.empty()
               : any_of(M.Companions, [](auto *O) { return O->latest().Kind == Kind::Fence; });
  }

  /// Code generation can merge the two arms of a branch where they end alike. An atomic that has
  /// no instruction and no such twin was lost, and must not borrow its neighbour's.
  bool isTwin(const Match &M, const Match &Other) const {
    if (Atomic(Other.Asked) != M.Asked || Other.From != Level::IR || Other.Fate == Fate::Merged ||
        !hasInstruction(Other))
      return false;
    bool HasOtherOperand = any_of(Other.Performers, [&](const Observation *O) {
      return constantOperand(*O) && constantOperand(*O) != M.Asked.Operand;
    });
    return !HasOtherOperand && !leadsTo(*Source, M.Asked.Block, Other.Asked.Block) &&
           !leadsTo(*Source, Other.Asked.Block, M.Asked.Block);
  }

  void findFate(Match &M) {
    Op Asked = M.Asked.Operation;
    if (M.From != Level::IR || Asked == Op::Load || Asked == Op::Store ||
        M.Asked.Memory == Space::Private || M.Asked.InRuntime)
      return;
    if (!hasInstruction(M)) {
      if (auto Twin = find_if(Matches, [&](const Match &O) { return isTwin(M, O); });
          Twin != Matches.end()) {
        std::tie(M.Performers, M.Companions) = std::tie(Twin->Performers, Twin->Companions);
        M.Fate = Fate::Merged;
      }
    } else if (Asked != Op::Fence && M.Performers.size() < M.Blocks.size()) {
      // The copies are in the order of their blocks.
      for (auto First = M.Blocks.begin(); First + M.Performers.size() < M.Blocks.end(); ++First)
        if (*First == First[M.Performers.size()])
          M.Fate = Fate::CopyMissing;
    }
  }

  const SourceFunction *Source;
  const Observed &Seen;
  std::vector<Match> Matches;
  std::map<Frames, SmallVector<size_t, 1>> ByLocation;
  std::map<Frame, SmallVector<size_t, 1>> ByInnermost;
  DenseMap<const Inst *, size_t> Unlocated;
  DenseMap<const Inst *, size_t> Owner;
  std::vector<const Observation *> Orphans;
};

} // namespace

std::vector<Match> match(const SourceFunction *Source, const Observed &Seen) {
  return Matcher(Source, Seen).run();
}

} // namespace atomcheck
