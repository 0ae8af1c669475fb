#include "Verdict/Reasons.h"

#include "Verdict/Rules.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace atomcheck {

static std::string explain(Cause Kind, const Atomic &S, StringRef TypeName = "") {
  std::string What =
      formatv("{0} {1}", TypeName.empty() ? name(S.Ty) : TypeName, name(S.Operation));
  StringRef Where = S.Memory == Space::Shared ? " on shared memory" : "";
  switch (Kind) {
  case Cause::NoInstruction:
    return formatv("this target has no atomic {0}{1}", What, Where);
  case Cause::Width:
    return formatv("this target has no atomic {0}{1}; it has one for 32 bits", What, Where);
  case Cause::Scope:
    return formatv(
        "at system scope the address may be in remote memory, where the native {0} does not work",
        What);
  case Cause::Memory:
    return formatv(
        "the address may be in fine-grained or remote memory, where the native {0} does not work",
        What);
  case Cause::Denormals:
    return formatv("the native {0} flushes denormals, and the compiler keeps them", What);
  case Cause::GenericPointer:
    return formatv("the pointer may be to shared memory, which has no atomic {0}", What);
  case Cause::ResultUsed:
    return formatv("the result is used, and this target's {0} returns none", What);
  case Cause::Missed:
    return formatv(
        "this target has a native {0} that the code permits, and the compiler did not use it",
        What);
  case Cause::Source:
    return "the loop is written in the source";
  case Cause::Unknown:
    return formatv("the compiler made a loop of this {0}", What);
  }
  llvm_unreachable("every cause is handled");
}

void explainLoop(Verdict &V, const Target &T) {
  Site &S = V.S;
  Expectation E = expectation(T, S, V.Asked.Allowed);
  bool Recognised = S.Operation != Op::Cas && S.Operation != Op::Unknown;
  if (S.Origin == Origin::Source || S.Origin == Origin::Unknown) {
    S.Cause = S.Origin == Origin::Source ? Cause::Source : Cause::Unknown;
    S.Reason = S.Origin == Origin::Unknown
                   ? "a compare-and-swap is retried; the code does not show who wrote the loop"
               : V.LoopAuthor != Author::User ? "the loop is written in the vendor's header"
                                              : explain(Cause::Source, S);
    if (V.LoopAuthor == Author::Atomcheck) {
      // That header heeds its own arguments, and no flag.
      Cause Kind = Recognised && V.HeaderWants.Ty != Type::Unknown
                       ? expectation(T, V.HeaderWants, {}).Cause
                       : Cause::Unknown;
      S.Reason = "the loop is written in atomics.h" +
                 (Kind == Cause::Unknown ? "" : "; " + explain(Kind, V.HeaderWants));
    } else if (Recognised && E.Want == Lowering::Native) {
      S.Reason += "; this target has a native " + name(S.Ty).str() + " " + name(S.Operation).str();
    } else if (Recognised && E.Cause != Cause::Unknown) {
      S.Reason += "; " + explain(E.Cause, S);
    }
    return;
  }
  // NVIDIA's instruction flushes denormals too, which only Clang 23 holds against it.
  bool KeepsDenormals = !T.isAMD() && S.Origin == Origin::Compiler && S.Operation == Op::Add &&
                        S.Ty == Type::F32 && S.Memory != Space::Shared &&
                        !V.Asked.Allowed.has(Permission::FlushDenormals);
  // The compiler is blamed only for an instruction that the rules know.
  bool HasInstruction = E.Want == Lowering::Native && isReadModifyWrite(S.Operation);
  S.Cause = KeepsDenormals ? Cause::Denormals : HasInstruction ? Cause::Missed : E.Cause;
  S.Reason = explain(S.Cause, S, V.Asked.TypeName);
}

} // namespace atomcheck
