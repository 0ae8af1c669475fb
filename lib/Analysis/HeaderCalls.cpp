#include "Analysis/HeaderCalls.h"

#include "Analysis/Comments.h"
#include "Analysis/Reasons.h"
#include "llvm/Support/Regex.h"

#include <map>
#include <set>

using namespace llvm;

namespace atomcheck {
namespace {

struct Call {
  /// `Op::Cas` for `fetch_update`, whose operation is the caller's own.
  Op Operation = Op::Unknown;
  Type Ty = Type::Unknown;
  bool Scatters = false;
};

/// Reads a name such as `fetch_add<short, ...>`, which may be qualified and have a result type.
Call readCall(StringRef Name) {
  // A loop around `compare_exchange` is the caller's, and is judged as any other.
  static const Regex Form("(^| atomcheck::)(fetch_|scatter_)?([a-z]+)<([^,>]*)");
  std::string Plain = withCudaVectorNames(Name);
  SmallVector<StringRef, 5> Parts;
  if (Name.empty() || !Form.match(Plain, &Parts))
    return {};
  Call C{Parts[3] == "exchange" ? Op::Xchg : parse<Op>(Parts[3]).value_or(Op::Cas)};
  C.Scatters = Parts[2] == "scatter_";
  const TypeInfo &T = info(typeSpelled(Parts[4]));
  C.Ty = typeOf(T.isFloat() || heedsSign(C.Operation) ? T.Kind : Element::Signed, T.ElementBits,
                T.Lanes);
  return C;
}

/// The instruction that the header takes where it may.
Atomic instructionFor(Atomic A, const Call &C) {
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
void dropDeadPaths(std::vector<Judged> &Sites) {
  std::set<Site::Place> WithCode;
  for (const Judged &J : Sites)
    if (J.S.inAtomicsHeader() && !J.S.Instructions.empty())
      WithCode.insert(J.S.place());
  erase_if(Sites, [&](const Judged &J) {
    return J.S.Instructions.empty() && !J.S.loops() && WithCode.contains(J.S.place());
  });
}

/// Of two parts, the higher speaks for the call.
int weight(const Judged &J) {
  static constexpr Lowering Order[] = {Lowering::NonAtomic, Lowering::Native, Lowering::Cas,
                                       Lowering::CasLoop, Lowering::Mixed};
  return 2 * (find(Order, J.S.Became) - Order) + !J.S.Declared;
}

Judged fold(ArrayRef<Judged *> Parts, const Call &C, const Target &T) {
  Judged J = **max_element(Parts, [](auto *A, auto *B) { return weight(*A) < weight(*B); });
  Site &S = J.S;
  S.Operation = C.Operation;
  S.Ty = C.Ty;
  S.Instructions.clear();
  S.Listings = {};
  std::vector<SitePath> Paths;
  for (const Judged &Part : make_pointee_range(Parts)) {
    append_range(S.Instructions, Part.S.Instructions);
    for (auto [Whole, Text] : zip(S.Listings, Part.S.Listings))
      Whole += (Whole.empty() || Text.empty() ? "" : "  ...\n") + Text;
    if (Part.S.Memory != S.Memory)
      S.Memory = Space::Generic;
    std::vector<SitePath> Own = Part.S.Paths;
    if (Own.empty() && (Part.S.Became == Lowering::Native || Part.S.loops()))
      Own = {{Part.S.Memory, Part.S.Became}};
    copy_if(Own, std::back_inserter(Paths), [&](SitePath P) { return !is_contained(Paths, P); });
  }
  if (!S.loops())
    return J;

  J.HeaderWants = instructionFor(S, C);
  if (S.By == Origin::Source)
    explainLoop(J, T);
  if (none_of(Paths, [](SitePath P) { return P.Became == Lowering::Native; })) {
    S.Declared = false;
    return J;
  }
  S.Became = Lowering::Mixed;
  stable_sort(Paths, [](SitePath A, SitePath B) { return A.Became < B.Became; });
  S.Paths = Paths;
  // Through a generic pointer, a loop may be all that one of the address spaces has.
  S.Declared |=
      S.Memory != Space::Generic && (C.Scatters || (isMinMax(C.Operation) && info(C.Ty).isFloat()));
  if (S.Declared)
    S.Reason = std::string("atomics.h loops only ") +
               (C.Scatters ? "at an end of the array" : "when memory holds a NaN") +
               ", which fails no gate";
  return J;
}

} // namespace

void foldHeaderCalls(std::vector<Judged> &Sites, const Target &T, SourceText &Text) {
  dropDeadPaths(Sites);
  std::map<Site::Place, SmallVector<Judged *>> Calls;
  for (Judged &J : Sites) {
    // The header marks the loop that it keeps for a NaN.
    J.S.Declared = J.S.loops() && any_of(J.S.Where, [&](const Frame &F) {
                     return F.inAtomicsHeader() && !commentFor(F, Text).empty();
                   });
    if (readCall(J.HeaderCall).Operation != Op::Unknown)
      Calls[J.S.place()].push_back(&J);
  }
  std::vector<Judged> Folded;
  for (ArrayRef<Judged *> Parts : make_second_range(Calls))
    Folded.push_back(fold(Parts, readCall(Parts.front()->HeaderCall), T));
  erase_if(Sites, [](const Judged &J) { return readCall(J.HeaderCall).Operation != Op::Unknown; });
  append_range(Sites, Folded);
}

} // namespace atomcheck
