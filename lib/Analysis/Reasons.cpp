#include "Analysis/Reasons.h"

#include "Analysis/Rules.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace atomcheck {

static std::string explain(Cause Why, const Atomic &S) {
  std::string What = formatv("{0} {1}", name(S.Ty), name(S.Operation));
  StringRef Where = S.Memory == Space::Shared ? " on shared memory" : "";
  switch (Why) {
  case Cause::NoInstruction:
    return formatv("this target has no atomic {0}{1}", What, Where);
  case Cause::Width:
    return formatv("this target has no atomic {0}{1} of {2} bits", name(S.Operation), Where,
                   info(S.Ty).bits());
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
    return "";
  }
  llvm_unreachable("every cause is handled");
}

void explainLoop(Judged &J, const Target &T) {
  Site &S = J.S;
  Expectation E = expectation(T, S, J.Asked.Allowed);
  bool Recognised = S.Operation != Op::Cas && S.Operation != Op::Unknown;
  if (S.By == Origin::Source || S.By == Origin::Unknown) {
    S.Why = S.By == Origin::Source ? Cause::Source : Cause::Unknown;
    S.Reason = S.By == Origin::Unknown
                   ? "a compare-and-swap is retried; the code does not show who wrote the loop"
               : J.LoopInHeader ? "the loop is written in the vendor's header"
                                : explain(Cause::Source, S);
    if (J.LoopInHeader && S.inAtomicsHeader()) {
      // That header heeds its own arguments, and no flag.
      Cause Why = Recognised && J.HeaderWants.Ty != Type::Unknown
                      ? expectation(T, J.HeaderWants, {}).Why
                      : Cause::Unknown;
      S.Reason = "the loop is written in atomics.h" +
                 (Why == Cause::Unknown ? "" : "; " + explain(Why, J.HeaderWants));
    } else if (Recognised && E.Want == Lowering::Native) {
      S.Reason += "; this target has a native " + name(S.Ty).str() + " " + name(S.Operation).str();
    } else if (Recognised) {
      S.Reason += "; " + explain(E.Why, S);
    }
    return;
  }
  // NVIDIA's instruction flushes denormals too, which only Clang 23 holds against it.
  bool KeepsDenormals = !T.isAMD() && S.By == Origin::Compiler && S.Operation == Op::Add &&
                        S.Ty == Type::F32 && S.Memory != Space::Shared &&
                        !J.Asked.Allowed.has(Permission::FlushDenormals);
  S.Why = KeepsDenormals ? Cause::Denormals : E.Why == Cause::Unknown ? Cause::Missed : E.Why;
  S.Reason = explain(S.Why, S);
}

} // namespace atomcheck
