#include "Verdict/Views.h"

#include "Verdict/Reasons.h"

#include <set>

using namespace llvm;

namespace atomcheck {
namespace {

/// Hides the loads and fences in a vendor's function behind its atomic.
void hideHelperParts(std::vector<Verdict> &Sites) {
  std::map<Site::Place, Op> Wholes;
  for (const Verdict &V : Sites)
    if (V.S.Operation != Op::Fence && !V.S.Where.empty() && !V.S.userFrame()->inWrapperHeader())
      if (Op &Whole = Wholes[V.S.place()]; Whole == Op::Unknown || Whole == Op::Load)
        Whole = V.S.Operation;
  erase_if(Sites, [&](const Verdict &V) {
    const Site &S = V.S;
    // A part that went wrong stays in sight.
    bool IsPart = (S.Operation == Op::Load || S.Operation == Op::Fence) && !S.Where.empty() &&
                  S.Where.front().inWrapperHeader() &&
                  (S.Operation == Op::Load || S.Lowering != Lowering::NonAtomic);
    auto Whole = IsPart ? Wholes.find(S.place()) : Wholes.end();
    return Whole != Wholes.end() && Whole->second != S.Operation;
  });
}

/// The instruction that the header takes where it may.
Atomic instructionFor(Atomic A, const HeaderCall &C) {
  const TypeInfo &T = info(A.Ty);
  if (A.Operation == Op::Sub)
    A.Operation = Op::Add;
  if (isMinMax(A.Operation) && T.isFloat() && T.ElementBits >= 32)
    A.Ty = typeOf(Element::Signed, T.ElementBits);
  else if (T.isFloat())
    A.Ty = typeOf(T.Kind, T.ElementBits, T.ElementBits >= 32 ? 1 : C.Scatters ? 2 : T.Lanes);
  return A;
}

/// The header has a path for each address space, and NVPTX drops the dead ones only after it has
/// shown its IR.
void dropDeadPaths(std::vector<Verdict> &Sites) {
  std::set<Site::Place> WithCode;
  for (const Verdict &V : Sites)
    if (V.S.inAtomicsHeader() && !V.S.Instructions.empty())
      WithCode.insert(V.S.place());
  erase_if(Sites, [&](const Verdict &V) {
    return V.S.Instructions.empty() && V.S.Operation != Op::Fence && WithCode.contains(V.S.place());
  });
}

/// Of two parts, the higher speaks for the call. One that is `unknown` outweighs all.
auto weight(const Verdict &V) {
  static constexpr Lowering Order[] = {Lowering::NonAtomic, Lowering::Native, Lowering::Cas,
                                       Lowering::CasLoop, Lowering::Mixed};
  bool IsWeaker = scopeFit(V.S) == Fit::Weaker || orderingFit(V.S) == Fit::Weaker;
  return std::tuple(find(Order, V.S.Lowering) - Order, !V.OnRarePath, IsWeaker);
}

Verdict fold(ArrayRef<Verdict *> Parts, const HeaderCall &C, const Target &T) {
  Verdict V = **max_element(Parts, [](auto *A, auto *B) { return weight(*A) < weight(*B); });
  Site &S = V.S;
  S.Operation = C.Operation;
  S.Ty = C.Ty;
  S.Instructions.clear();
  S.Listings = {};
  std::vector<SitePath> Paths;
  for (const Verdict &Part : make_pointee_range(Parts)) {
    append_range(S.Instructions, Part.S.Instructions);
    for (auto [Whole, Text] : zip(S.Listings, Part.S.Listings))
      Whole += (Whole.empty() || Text.empty() ? "" : "  ...\n") + Text;
    if (Part.S.Memory != S.Memory)
      S.Memory = Space::Generic;
    std::vector<SitePath> Own = Part.S.Paths;
    if (Own.empty() && (Part.S.Lowering == Lowering::Native || Part.S.loops()))
      Own = {{Part.S.Memory, Part.S.Lowering}};
    copy_if(Own, std::back_inserter(Paths), [&](SitePath P) { return !is_contained(Paths, P); });
  }
  if (!S.loops())
    return V;

  V.HeaderWants = instructionFor(S, C);
  if (S.Origin == Origin::Source)
    explainLoop(V, T);
  if (none_of(Paths, [](SitePath P) { return P.Lowering == Lowering::Native; })) {
    return V;
  }
  S.Lowering = Lowering::Mixed;
  stable_sort(Paths, [](SitePath A, SitePath B) { return A.Lowering < B.Lowering; });
  S.Paths = Paths;
  S.Declared = V.OnRarePath;
  if (S.Declared)
    S.Reason = std::string("atomics.h loops only ") +
               (C.Scatters ? "at an end of the array" : "when memory holds a NaN") +
               ", which fails no gate";
  return V;
}

} // namespace

std::vector<Verdict> foldCalls(std::vector<Verdict> Parts, const Target &T) {
  hideHelperParts(Parts);
  dropDeadPaths(Parts);
  std::vector<Verdict> Sites;
  std::map<Site::Place, SmallVector<Verdict *>> Calls;
  for (Verdict &V : Parts)
    if (V.Call)
      Calls[V.S.place()].push_back(&V);
    else
      Sites.push_back(std::move(V));
  for (ArrayRef<Verdict *> Call : make_second_range(Calls))
    Sites.push_back(fold(Call, *Call.front()->Call, T));
  return Sites;
}

} // namespace atomcheck
