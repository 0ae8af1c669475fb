// AMD's sequences are those under "Memory Model" in LLVM's AMDGPUUsage; NVIDIA's are what ptxas
// makes of PTX's `.release`, `.acquire` and `fence.sc`. Waits on counters are not examined.
#include "Analysis/MemoryOrder.h"

namespace atomcheck {
namespace {

/// The narrowest scopes at which a release and an acquire need a cache instruction or a barrier.
struct Needs {
  std::optional<Scope> Release, Acquire;
  /// Whether an instruction's scope is the one chosen, and not merely one that it is good for.
  bool EncodesScope;
};

/// Indexed by `Family`.
constexpr Needs Families[] = {
    {std::nullopt, Scope::Device, false},  {Scope::System, Scope::Device, false},
    {Scope::Device, Scope::Device, false}, {std::nullopt, Scope::Device, false},
    {Scope::System, Scope::Device, true},  {Scope::Block, Scope::Cluster, true},
};

} // namespace

void readMemoryOrder(Site &S, const Target &T, const std::optional<OrderEvidence> &Seen) {
  if (!Seen)
    return;
  const Needs &N = Families[static_cast<unsigned>(T.Kind)];
  Scope Wanted = effectiveScope(S);
  S.EmittedScope = N.EncodesScope || S.Reach == Scope::Unknown
                       ? Seen->AccessScope
                       : std::min(Seen->AccessScope, S.Reach);
  if (S.Order == Ordering::Unknown || S.Reach == Scope::Unknown)
    return;

  bool Releases = false, Acquires = false, Sequential = false;
  for (const Atomic &Fence : Seen->Before) {
    if (S.Operation == Op::Fence && !T.isAMD() && releases(Fence.Order))
      S.EmittedScope = std::max(S.EmittedScope, Fence.Reach);
    Releases |= Fence.Reach >= Wanted && releases(Fence.Order);
    Sequential |= Fence.Reach >= Wanted && Fence.Order == Ordering::SeqCst;
  }
  for (const Atomic &Fence : Seen->After)
    Acquires |= Fence.Reach >= Wanted && Fence.Order == Ordering::Acquire;

  bool WantsRelease = releases(S.Order) && S.Operation != Op::Load;
  bool WantsAcquire = acquires(S.Order) && S.Operation != Op::Store;
  auto Needed = [&](std::optional<Scope> From) { return From && Wanted >= *From; };
  Releases |= WantsRelease && !Needed(N.Release);
  Acquires |= WantsAcquire && !Needed(N.Acquire);
  Sequential |= S.Order == Ordering::SeqCst && (T.isAMD() || Wanted < Scope::Block);

  if (Sequential && (Releases || !WantsRelease) && (Acquires || !WantsAcquire))
    S.EmittedOrder = Ordering::SeqCst;
  else if (Releases)
    S.EmittedOrder = Acquires ? Ordering::AcqRel : Ordering::Release;
  else
    S.EmittedOrder = Acquires ? Ordering::Acquire : Ordering::Relaxed;
}

} // namespace atomcheck
