#include "Attribution/Observation.h"

using namespace llvm;

namespace atomcheck {

static bool isPlainAccess(const Inst &I) { return I.Kind == Kind::Load || I.Kind == Kind::Store; }

Observed observe(const Function &Machine, const CasShapes &Shapes, bool WithPlainAccesses) {
  Observed Result{Machine.Name, &Machine};
  for (const Inst &I : Machine.Code) {
    bool CallsAtomic = I.Callee.contains_insensitive("atomic");
    if (!I.isAtomic() && I.Kind != Kind::Fence && !CallsAtomic &&
        !(WithPlainAccesses && isPlainAccess(I)))
      continue;
    Result.Operations.push_back({Machine.Locate ? Machine.Locate(I) : Frames(), &I});
    if (size_t Count = Result.Operations.size(); Count > 1 && I.Access.Memory != Space::Unknown) {
      const Observation &Before = Result.Operations[Count - 2];
      Observation &Own = Result.Operations.back();
      Own.MayShareLocation = Before.Machine + 1 == &I && Before.Machine->Kind != Kind::Fence &&
                             !Own.Where.empty() && Before.Where == Own.Where;
    }
    if (I.Kind == Kind::Cas)
      Result.Operations.back().Shape = Shapes.lookup(&I);
  }
  return Result;
}

Observed observePtxAlone(const Function &PtxCode) {
  Observed Result = observe(PtxCode, classify(PtxCode), /*WithPlainAccesses=*/true);
  Result.PtxCode = std::exchange(Result.Machine, nullptr);
  for (Observation &O : Result.Operations) {
    O.FromPtx = std::exchange(O.Machine, nullptr);
    O.PtxShape = std::exchange(O.Shape, {});
  }
  return Result;
}

} // namespace atomcheck
