#include "Verdict/MemoryOrder.h"

using namespace llvm;

namespace atomcheck {

static bool needsRelease(Scope Wanted, const Target &T) {
  return T.memoryModel().ReleaseFrom && Wanted >= *T.memoryModel().ReleaseFrom;
}

static bool needsAcquire(Scope Wanted, const Target &T) {
  return Wanted >= T.memoryModel().AcquireFrom;
}

bool needsInstruction(const Atomic &Fence, const Target &T) {
  return Fence.Scope == Scope::Unknown || (releases(Fence.Order) && needsRelease(Fence.Scope, T)) ||
         (acquires(Fence.Order) && needsAcquire(Fence.Scope, T));
}

void readMemoryOrder(Site &S, const Target &T, const Instruction *Access,
                     ArrayRef<const Trace *> Fences) {
  Scope Wanted = effectiveScope(S), Has = Access ? Access->Access.Scope : Scope::Unknown;
  S.EmittedScope =
      T.memoryModel().EncodesScope || S.Scope == Scope::Unknown ? Has : std::min(Has, S.Scope);
  if (S.Order == Ordering::Unknown || S.Scope == Scope::Unknown)
    return;

  bool Releases = false, Acquires = false, Sequential = false;
  for (const Trace *Each : Fences) {
    const Atomic &Fence = Each->Machine->Access;
    if (!Access && !T.isAMD() && releases(Fence.Order))
      S.EmittedScope = std::max(S.EmittedScope, Fence.Scope);
    if (Fence.Scope < Wanted)
      continue;
    if (!Access || Each->Machine->Address < Access->Address) {
      Releases |= releases(Fence.Order);
      Sequential |= Fence.Order == Ordering::SeqCst;
    }
    if (!Access || Each->Machine->Address > Access->Address)
      Acquires |= Fence.Order == Ordering::Acquire;
  }
  bool WantsRelease = releases(S.Order) && S.Operation != Op::Load;
  bool WantsAcquire = acquires(S.Order) && S.Operation != Op::Store;
  Releases |= WantsRelease && !needsRelease(Wanted, T);
  Acquires |= WantsAcquire && !needsAcquire(Wanted, T);
  Sequential |= S.Order == Ordering::SeqCst && (T.isAMD() || Wanted < Scope::Block);

  if (Sequential && (Releases || !WantsRelease) && (Acquires || !WantsAcquire))
    S.EmittedOrder = Ordering::SeqCst;
  else if (Releases)
    S.EmittedOrder = Acquires ? Ordering::AcqRel : Ordering::Release;
  else
    S.EmittedOrder = Acquires ? Ordering::Acquire : Ordering::Relaxed;
}

} // namespace atomcheck
