// The meaning of PTX instructions, and the registers that they read and write.
#include "Reader/Isa.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace atomcheck {
namespace {

/// Reads modifiers such as `relaxed.gpu.global.add.u32`, which may come in any order.
void readModifiers(StringRef Modifiers, Atomic &A) {
  Element Kind = Element::Signed;
  unsigned Bits = 0, Lanes = 1;
  for (StringRef Word : split(Modifiers, '.')) {
    Word = Word.split("::").first;
    if (A.Operation == Op::Unknown)
      A.Operation = ptxOp(Word).value_or(Op::Unknown);
    A.Order = Word == "sc" ? Ordering::SeqCst : parse<Ordering>(Word).value_or(A.Order);
    A.Memory = ptxSpace(Word).value_or(A.Memory);
    A.Reach = StringSwitch<Scope>(Word)
                  .Case("cta", Scope::Block)
                  .Case("cluster", Scope::Cluster)
                  .Cases({"gpu", "gl"}, Scope::Device)
                  .Case("sys", Scope::System)
                  .Default(A.Reach);
    StringRef Letters = Word.take_while(isAlpha), Digits = Word.drop_while(isAlpha);
    unsigned Number = 0;
    if (Digits.consumeInteger(10, Number))
      continue;
    if (Letters == "v") {
      Lanes *= Number;
    } else if (is_contained({"b", "s", "u", "f", "bf"}, Letters)) {
      Bits = Number;
      Lanes *= Digits == "x2" ? 2 : 1;
      Kind = StringSwitch<Element>(Letters)
                 .Case("f", Element::Float)
                 .Case("bf", Element::BFloat)
                 .Case("u", Element::Unsigned)
                 .Default(Element::Signed);
    }
  }
  if (Kind == Element::Unsigned && !heedsSign(A.Operation))
    Kind = Element::Signed;
  A.Ty = typeOf(Kind, Bits, Lanes);
}

void addRegisters(Regs &Into, StringRef Text) {
  auto InName = [](char C) { return isAlnum(C) || C == '_' || C == '%' || C == '$'; };
  while (!(Text = Text.drop_until(InName)).empty()) {
    StringRef Word = Text.take_while(InName);
    Text = Text.drop_front(Word.size());
    // Inline PTX may declare registers without the per cent sign. The top bit stays free.
    if (!isDigit(Word[0]))
      Into.push_back(xxh3_64bits(Word) >> 1);
  }
}

} // namespace

std::optional<Op> ptxOp(StringRef Word) { return Word == "exch" ? Op::Xchg : parse<Op>(Word); }

std::optional<Space> ptxSpace(StringRef Word) {
  Word.consume_back("::cta");
  return Word == "local" ? Space::Private : parse<Space>(Word);
}

void describePtx(Inst &I) {
  auto [Name, Modifiers] = I.mnemonic().split('.');
  I.Conditional = StringRef(I.Text).starts_with("@");
  // Constants and parameters never change, so reading them is like any computation.
  bool IsConstant = Modifiers.starts_with("param") || Modifiers.starts_with("const");
  I.Is = StringSwitch<Kind>(Name)
             .Cases({"atom", "red", "sured"}, Kind::Rmw)
             .Case("multimem", Modifiers.starts_with("red.") ? Kind::Rmw : Kind::Other)
             .Case("ld", IsConstant ? Kind::Other : Kind::Load)
             .Case("st", IsConstant ? Kind::Other : Kind::Store)
             .Cases({"fence", "membar"},
                    Modifiers.contains("proxy") || Modifiers.contains("mbarrier") ? Kind::Other
                                                                                  : Kind::Fence)
             .Cases({"bra", "brx"}, Kind::Branch)
             .Case("call", Kind::Call)
             .Cases({"ret", "exit", "trap"}, Kind::Exit)
             .Default(Kind::Other);
  Atomic &A = I.What;
  switch (I.Is) {
  case Kind::Rmw:
    A = {Op::Unknown, Type::Unknown, Space::Generic, Scope::Device, Ordering::Relaxed};
    break;
  case Kind::Load:
  case Kind::Store:
    A = {I.Is == Kind::Load ? Op::Load : Op::Store, Type::Unknown, Space::Generic};
    break;
  case Kind::Fence:
    A.Operation = Op::Fence;
    A.Order = Name == "membar" ? Ordering::SeqCst : Ordering::AcqRel;
    break;
  default:
    return;
  }
  readModifiers(Modifiers, A);
  if (A.Operation == Op::Cas)
    I.Is = Kind::Cas;
}

Effects ptxEffects(const Inst &I) {
  Effect E;
  if (I.Conditional)
    addRegisters(E.Uses, StringRef(I.Text).take_until(isSpace));
  if (I.Is == Kind::Branch || I.Is == Kind::Call)
    return {E};
  size_t Values = 0;
  for (auto [N, Operand] : enumerate(splitOperands(I.operands()))) {
    bool IsAddress = Operand.starts_with("[");
    addRegisters(N == 0 && !IsAddress ? E.Defs : E.Uses, Operand);
    if (IsAddress)
      addRegisters(E.Address, Operand);
    else if (N && I.Is == Kind::Cas && Values < 2)
      addRegisters(Values++ ? E.Desired : E.Expected, Operand);
  }
  if (I.mnemonic().starts_with("mov.")) {
    E.Does = Role::Copy;
    E.Through = E.Uses;
  }
  return {E};
}

} // namespace atomcheck
