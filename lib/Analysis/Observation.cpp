#include "Analysis/Observation.h"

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

} // namespace atomcheck
