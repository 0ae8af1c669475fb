#include "Analysis/Findings.h"

#include "Analysis/Rules.h"
#include "Analysis/Suggestions.h"
#include "Model/FindingRules.h"

using namespace llvm;

namespace atomcheck {

Finding findingAt(const Site &S, StringRef Rule, const Twine &Message) {
  const Frame *At = S.userFrame();
  return {Rule.str(),    findFindingRule(Rule)->Level,
          Message.str(), At ? *At : Frame{S.Input},
          S.Code,        {S.Arch}};
}

/// Whether the user's loop does just what a native instruction would do here.
static bool hidesNative(const Judged &J, const Target &T) {
  const Site &S = J.S;
  // A loop may be there to give NaN or the zeros a meaning that the instruction does not.
  bool MayDiffer = info(S.Ty).isFloat() && isMinMax(S.Operation);
  return S.By == Origin::Source && !J.LoopInHeader && J.Shape.Operation != Op::Unknown &&
         !MayDiffer && expectation(T, S, J.Asked.Allowed).Want == Lowering::Native;
}

void addFindings(const Judged &J, const Target &T, std::vector<Finding> &Into) {
  const Site &S = J.S;
  if (S.InRuntime)
    return;
  auto Add = [&](StringRef Rule, const Twine &Message) {
    Into.push_back(findingAt(S, Rule, Message));
  };

  if (hidesNative(J, T))
    Add("hidden-native",
        "this loop does what one native " + name(S.Ty) + " " + name(S.Operation) + " would do");
  if (S.By == Origin::Source && J.Shape.ComparesFloats)
    Add("float-compare-exit",
        "this loop compares floats, not bits, so it never ends once memory holds a NaN");
  if (S.Became == Lowering::Call && StringRef(S.Reason).contains("'llvm."))
    Add("unresolved-intrinsic", "this atomic is " + S.Reason + ", so it will not link");
  if (std::string Advice = suggestHeader(J, T); !Advice.empty())
    Add("use-header", Advice);
  if (S.Operation == Op::Inc && J.Asked.Operand == 1)
    Add("inc-limit-one",
        "atomicInc with a limit of 1 counts 0, 1, 0, 1; to count up, use atomicAdd");
  bool IsFloatUpdate =
      info(S.Ty).isFloat() && is_contained({Op::Add, Op::Min, Op::Max}, S.Operation);
  if (S.Became == Lowering::Native && IsFloatUpdate && S.Memory != Space::Shared &&
      T.Kind == Family::GFX90A)
    Add("fine-grained-no-op",
        "native float atomics, such as this one, do nothing on fine-grained memory on this target");
}

} // namespace atomcheck
