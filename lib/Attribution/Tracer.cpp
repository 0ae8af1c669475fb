// Traces SASS back to PTX. ptxas's line table does most of it, but gives no lines to the loops and
// barriers that ptxas itself adds, so those are traced by what they are and where they stand.
#include "Attribution/Observation.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;

namespace atomcheck {
namespace {

/// Whether ptxas can have made the SASS atomic from the PTX one.
bool canBecome(const Inst &PtxInst, const Inst &Sass) {
  const Atomic &From = PtxInst.Access, &To = Sass.Access;
  unsigned Asked = info(From.Ty).bits(), Emitted = info(To.Ty).bits();
  if ((!PtxInst.isAtomic() && Asked != 128) ||
      (From.Memory == Space::Global && To.Memory == Space::Shared) ||
      (From.Memory == Space::Shared && To.Memory == Space::Global))
    return false;
  // ptxas makes loops for shared memory and for narrow types, and for nothing else.
  if (Sass.Kind == Kind::Cas && PtxInst.Kind != Kind::Cas)
    return Asked < 32 || (Sass.mnemonic().contains("CAST") && From.Memory != Space::Global) ||
           (To.Memory == Space::Shared && (Asked > 32 || info(From.Ty).isFloat()));
  bool SameType = info(From.Ty).isFloat() == info(To.Ty).isFloat() &&
                  (Asked == Emitted || std::max(Asked, 32U) == Emitted || info(From.Ty).Lanes > 1);
  return (Sass.Kind == Kind::Cas) == (PtxInst.Kind == Kind::Cas) &&
         (SameType || !Asked || !Emitted);
}

/// Traces the operations of one SASS function back to the PTX.
class Tracer {
public:
  Tracer(const Function &Sass, const CubinFunction &Lines, const Ptx &Module)
      : Sass(Sass), Lines(Lines), Module(Module) {
    // Every function with a line here counts, even if none of its atomics survived.
    for (unsigned Line : make_second_range(Lines.PtxLines))
      if (const Function *F = Module.functionAt(Line); F && !Parts.contains(F))
        Parts[F] = {observePtxAlone(*F), {F->Name, &Sass, F}};
  }

  std::vector<Observed> run() {
    Observed Machine = observe(Sass, classify(Sass), /*WithPlainAccesses=*/true),
             Unexplained{Sass.Name, &Sass};
    std::vector<const Observation *> Doubtful;
    for (const Observation &O : Machine.Operations) {
      const Observation *From = originAt(Lines.ptxLine(O.Machine->Address), *O.Machine);
      bool IsCoherent = O.Machine->Kind != Kind::Fence && O.Machine->Access.Scope > Scope::Block;
      if (From && !inheritsItsLine(O))
        add(O, *From);
      else if (O.Machine->isAtomic() || IsCoherent)
        Doubtful.push_back(&O);
    }
    for (const Observation *O : Doubtful)
      if (const Observation *From = O->Shape.Role == CasRole::Unreachable
                                        ? Traced.lookup(O->Shape.Leader)
                                        : searchBackwards(*O->Machine))
        add(*O, *From);
      else if (O->Machine->isAtomic())
        Unexplained.Operations.push_back(*O);
    for (const Observation &O : Machine.Operations)
      if (O.Machine->Kind == Kind::Fence) {
        // Its line may be that of the ordered access before it, and still it guards the next.
        const Observation *ByLine = Traced.lookup(O.Machine);
        // Only `fence.sc` makes a sequentially consistent barrier.
        if (ByLine && O.Machine->Access.Order == Ordering::SeqCst)
          continue;
        if (const Observation *From = searchBeside(O, Machine.Operations);
            From && From != ByLine && (!ByLine || From->FromPtx->Kind != Kind::Fence))
          add(O, *From);
      }

    std::vector<Observed> All;
    for (Part &P : make_second_range(Parts)) {
      for (const Observation &O : P.InPtx.Operations)
        if (!Survivors.contains(O.FromPtx))
          P.Result.Operations.push_back(O);
      All.push_back(std::move(P.Result));
    }
    if (!Unexplained.Operations.empty())
      All.push_back(std::move(Unexplained));
    return All;
  }

private:
  struct Part {
    Observed InPtx, Result;
  };

  /// The operation on that line of the PTX that can be behind the SASS one.
  const Observation *originAt(unsigned Line, const Inst &I) {
    auto *Found = Parts.find(Module.functionAt(Line));
    if (Found == Parts.end())
      return nullptr;
    const std::vector<Observation> &All = Found->second.InPtx.Operations;
    const Observation *Best = nullptr;
    // Only inline PTX puts several on one line.
    for (auto It =
             partition_point(All, [&](const Observation &O) { return O.FromPtx->Address < Line; });
         It != All.end() && It->FromPtx->Address == Line; ++It) {
      if (I.isAtomic() ? canBecome(*It->FromPtx, I) : It->FromPtx->Kind == I.Kind)
        return &*It;
      if (I.Kind == Kind::Fence ? It->FromPtx->Access.Order > Ordering::Relaxed
                                : !I.isAtomic() && It->FromPtx->isAtomic())
        Best = &*It;
    }
    return Best;
  }

  /// The loops that ptxas makes have no lines, and so seem to have that of whatever it scheduled
  /// last before them.
  bool inheritsItsLine(const Observation &O) const {
    if (O.Shape.Role != CasRole::Retry)
      return O.Shape.Role == CasRole::Unreachable;
    auto Row = partition_point(Lines.PtxLines,
                               [&](const auto &R) { return R.first < O.Shape.First->Address; });
    return Row == Lines.PtxLines.end() || Row->first > O.Machine->Address;
  }

  /// The nearest earlier line with a fitting atomic; by choice, one that has no instruction yet.
  const Observation *searchBackwards(const Inst &I) {
    constexpr unsigned MaxRows = 200;
    auto Row = partition_point(Lines.PtxLines, [&](const auto &R) { return R.first <= I.Address; });
    auto Fits = [&](const Observation &From) {
      return I.isAtomic() ? canBecome(*From.FromPtx, I)
                          : From.FromPtx->Kind == I.Kind && isPtxAtomic(*From.FromPtx);
    };
    const Observation *Nearest = nullptr;
    for (unsigned Step = 0; Step < MaxRows && Row != Lines.PtxLines.begin(); ++Step)
      if (const Observation *From = originAt((--Row)->second, I); From && Fits(*From)) {
        if (!Survivors.contains(From->FromPtx))
          return From;
        Nearest = Nearest ? Nearest : From;
      }
    if (Nearest && I.isAtomic())
      return Nearest;
    for (const Part &P : make_second_range(Parts))
      for (const Observation &From : P.InPtx.Operations)
        if (Fits(From) && !Survivors.contains(From.FromPtx))
          return &From;
    return nullptr;
  }

  /// Before sm_90, a barrier has the line of whatever was scheduled before it. It belongs to the
  /// access that it guards, or else to the PTX fence next to that access.
  const Observation *searchBeside(const Observation &Fence, ArrayRef<Observation> All) const {
    int Step = Fence.Machine->Access.Order == Ordering::Acquire ? -1 : 1;
    for (const Observation *O = &Fence; O >= All.begin() && O < All.end(); O += Step) {
      const Observation *From = Traced.lookup(O->Machine);
      if (!From || O->Machine->Kind == Kind::Fence)
        continue;
      if (From->FromPtx->Access.Order > Ordering::Relaxed)
        return From;
      ArrayRef<Observation> InPtx =
          Parts.find(Module.functionAt(From->FromPtx->Address))->second.InPtx.Operations;
      if (const Observation *Next = From - Step;
          Next >= InPtx.begin() && Next < InPtx.end() && Next->FromPtx->Kind == Kind::Fence)
        return Next;
    }
    return nullptr;
  }

  void add(const Observation &O, const Observation &From) {
    Parts[Module.functionAt(From.FromPtx->Address)].Result.Operations.push_back(
        {From.Where, O.Machine, O.Shape, From.FromPtx, From.PtxShape});
    Traced[O.Machine] = &From;
    if (O.Machine->isAtomic() ||
        (!From.FromPtx->isAtomic() && From.FromPtx->Kind == O.Machine->Kind))
      Survivors.insert(From.FromPtx);
  }

  const Function &Sass;
  const CubinFunction &Lines;
  const Ptx &Module;
  MapVector<const Function *, Part> Parts;
  DenseMap<const Inst *, const Observation *> Traced;
  /// The PTX instructions that something of their kind was traced to.
  SmallPtrSet<const Inst *, 16> Survivors;
};

} // namespace

std::vector<Observed> observe(const Function &Sass, const CubinFunction &Lines, const Ptx &Module) {
  return Tracer(Sass, Lines, Module).run();
}

} // namespace atomcheck
