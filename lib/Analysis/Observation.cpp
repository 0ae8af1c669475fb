#include "Analysis/Observation.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;

namespace atomcheck {

static bool isPlainAccess(const Inst &I) { return I.Is == Kind::Load || I.Is == Kind::Store; }

Observed observe(const Function &Machine, bool WithPlainAccesses) {
  Observed Result{Machine.Name, &Machine};
  std::map<unsigned, CasShape> Shapes = classify(Machine);
  for (auto [Index, I] : enumerate(Machine.Code)) {
    bool CallsAtomic = StringRef(I.Callee).contains_insensitive("atomic");
    if (!I.isAtomic() && I.Is != Kind::Fence && !CallsAtomic &&
        !(WithPlainAccesses && isPlainAccess(I)))
      continue;
    Result.Operations.push_back({Machine.Locate ? Machine.Locate(I) : Frames(), &I});
    if (I.Is == Kind::Cas)
      Result.Operations.back().Shape = Shapes[Index];
  }
  return Result;
}

Observed observePtxAlone(const Function &PtxCode) {
  Observed Result = observe(PtxCode, /*WithPlainAccesses=*/true);
  Result.PtxCode = std::exchange(Result.Machine, nullptr);
  for (Observation &O : Result.Operations) {
    O.FromPtx = std::exchange(O.Machine, nullptr);
    O.PtxShape = std::exchange(O.Shape, {});
  }
  return Result;
}

/// The PTX instruction behind a SASS one. Only inline PTX puts several on one line.
static const Observation *findOrigin(ArrayRef<Observation> Candidates, unsigned Line,
                                     const Inst &Sass) {
  Candidates = Candidates.drop_front(
      partition_point(Candidates, [&](const Observation &O) { return O.FromPtx->Address < Line; }) -
      Candidates.begin());
  Candidates =
      Candidates.take_while([&](const Observation &O) { return O.FromPtx->Address == Line; });
  const Observation *Best = nullptr;
  for (const Observation &O : Candidates) {
    if (O.FromPtx->Is == Sass.Is)
      return &O;
    if (O.FromPtx->isAtomic() || (isPtxAtomic(*O.FromPtx) && !Best))
      Best = &O;
  }
  return Best;
}

std::vector<Observed> observe(const Function &Sass, const CubinFunction &Lines, const Ptx &Module) {
  struct Part {
    Observed InPtx, Result;
  };
  MapVector<const Function *, Part> Parts;
  Observed Machine = observe(Sass, /*WithPlainAccesses=*/true);
  Observed Unexplained{Sass.Name, &Sass};

  // Every function with a line here counts, even if none of its atomics survived.
  for (unsigned Line : make_second_range(Lines.PtxLines))
    if (const Function *F = Module.functionAt(Line); F && !Parts.contains(F))
      Parts[F] = {observePtxAlone(*F), {F->Name, &Sass, F}};

  for (Observation &O : Machine.Operations) {
    unsigned Line = Lines.ptxLine(O.Machine->Address);
    auto *Found = Parts.find(Module.functionAt(Line));
    const Observation *From = Found == Parts.end()
                                  ? nullptr
                                  : findOrigin(Found->second.InPtx.Operations, Line, *O.Machine);
    if (From)
      Found->second.Result.Operations.push_back(
          {From->Where, O.Machine, O.Shape, From->FromPtx, From->PtxShape});
    else if (O.Machine->isAtomic())
      (Found == Parts.end() ? Unexplained : Found->second.Result).Operations.push_back(O);
  }

  std::vector<Observed> All;
  for (Part &P : make_second_range(Parts)) {
    SmallPtrSet<const Inst *, 16> Survivors;
    for (const Observation &O : P.Result.Operations)
      Survivors.insert(O.FromPtx);
    for (Observation &O : P.InPtx.Operations)
      if (!Survivors.contains(O.FromPtx))
        P.Result.Operations.push_back(std::move(O));
    All.push_back(std::move(P.Result));
  }
  if (!Unexplained.Operations.empty())
    All.push_back(std::move(Unexplained));
  return All;
}

} // namespace atomcheck
