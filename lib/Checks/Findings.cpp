#include "Checks/Findings.h"

#include "Catalogue/KnownFaults.h"
#include "Checks/Suggestions.h"
#include "Model/FindingRules.h"
#include "Verdict/Rules.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace atomcheck {

Finding findingAt(const Site &S, StringRef Rule, const Twine &Message) {
  const Frame *At = S.userFrame();
  return {Rule.str(),    findFindingRule(Rule)->Level,
          Message.str(), At ? *At : Frame{S.Input},
          S.Code,        {S.Arch}};
}

/// Whether the user's loop does just what a native instruction would do here.
static bool hidesNative(const Verdict &V, const Target &T) {
  const Site &S = V.S;
  // A loop may be there to give NaN or the zeros a meaning that the instruction does not.
  bool MayDiffer = info(S.Ty).isFloat() && isMinMax(S.Operation);
  return S.Origin == Origin::Source && V.LoopAuthor == Author::User &&
         V.Cas.Operation != Op::Unknown && !MayDiffer &&
         expectation(T, S, V.Asked.Allowed).Want == Lowering::Native;
}

void addFindings(const Verdict &V, const Target &T, std::vector<Finding> &Into) {
  const Site &S = V.S;
  if (S.InRuntime)
    return;
  auto Add = [&](StringRef Rule, const Twine &Message) {
    Into.push_back(findingAt(S, Rule, Message));
  };

  if (hidesNative(V, T))
    Add("hidden-native",
        "this loop does what one native " + name(S.Ty) + " " + name(S.Operation) + " would do");
  if (S.Origin == Origin::Source && V.Cas.ComparesFloats)
    Add("float-compare-exit",
        "this loop compares floats, not bits, so it never ends once memory holds a NaN");
  if (S.Lowering == Lowering::Call && V.Asked.Callee.starts_with("llvm."))
    Add("unresolved-intrinsic", "this atomic is " + S.Reason + ", so it will not link");
  if (std::string Advice = suggestHeader(V, T); !Advice.empty())
    Add("use-header", Advice);
  if (S.Operation == Op::Inc && V.Asked.Operand == 1)
    Add("inc-limit-one",
        "atomicInc with a limit of 1 counts 0, 1, 0, 1; to count up, use atomicAdd");
  bool IsFloatUpdate =
      info(S.Ty).isFloat() && is_contained({Op::Add, Op::Min, Op::Max}, S.Operation);
  if (S.Lowering == Lowering::Native && IsFloatUpdate && S.Memory != Space::Shared &&
      T.Family == Family::GFX90A)
    Add("fine-grained-no-op",
        "native float atomics, such as this one, do nothing on fine-grained memory on this target");
}

void addWeakness(const Site &S, const Target &T, unsigned ClangMajor, std::vector<Finding> &Into) {
  std::vector<std::string> Shortfalls, Faults;
  auto Add = [&](Aspect About, const Twine &Shortfall) {
    Shortfalls.push_back(Shortfall.str());
    if (const KnownFault *Known = findKnownFault(S, T, About, ClangMajor);
        Known && !is_contained(Faults, Known->Name))
      Faults.emplace_back(Known->Name);
  };
  if (scopeFit(S) == Fit::Weaker)
    Add(Aspect::Scope, name(S.EmittedScope) + " scope in place of " + name(S.Scope));
  if (orderingFit(S) == Fit::Weaker)
    Add(Aspect::Ordering, name(S.EmittedOrder) + " ordering in place of " + name(S.Order));
  if (S.EmittedType != Type::Unknown)
    Add(Aspect::Sign, "a comparison as " + name(S.EmittedType) + " in place of " + name(S.Ty));
  if (Shortfalls.empty() || S.InRuntime)
    return;
  Into.push_back(findingAt(S, "weaker-than-asked",
                           "the machine code has " + join(Shortfalls, " and ") +
                               (Faults.empty() ? "" : "; known fault: " + join(Faults, ", "))));
}

} // namespace atomcheck
