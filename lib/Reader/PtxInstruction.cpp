// The one table of PTX's memory instructions and jumps, from the PTX ISA manual.
//
// An instruction that has an address among its operands, and is not named here, is an unknown
// atomic.
#include "Reader/PtxInstruction.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace atomcheck {
namespace {

struct Opcode {
  /// How the mnemonic begins, up to a dot. The first row that fits holds.
  StringLiteral Start;
  enum Kind Kind;
  /// Where no modifier gives them.
  Space Memory = Space::Generic;
  enum Scope Scope = Scope::Device;
};

constexpr Opcode Opcodes[] = {
    {"atom", Kind::Rmw},
    {"red", Kind::Rmw},
    {"sured", Kind::Rmw, Space::Global},
    {"suatom", Kind::Rmw, Space::Global},
    {"cp.reduce", Kind::Rmw},
    {"multimem.red", Kind::Rmw, Space::Global, Scope::System},
    {"multimem.ld_reduce", Kind::Rmw, Space::Global, Scope::System},
    {"multimem.cp.reduce", Kind::Rmw, Space::Global, Scope::System},
    {"st.async", Kind::Other},
    {"st.bulk", Kind::Other},
    {"ld", Kind::Load},
    {"st", Kind::Store},
    {"fence", Kind::Fence},
    {"membar", Kind::Fence},
    {"bra", Kind::Branch},
    {"brx", Kind::Branch},
    {"call", Kind::Call},
    {"ret", Kind::Return},
    {"exit", Kind::Exit},
    {"trap", Kind::Exit},
};

/// These take an address too: copies, matrices, textures, barrier objects and cache control.
constexpr StringLiteral NoAtomics[] = {"ldu",          "cp.async",
                                       "multimem.st",  "multimem.cp.async",
                                       "ldmatrix",     "stmatrix",
                                       "wmma",         "tcgen05",
                                       "tex",          "tld4",
                                       "txq",          "suld",
                                       "sust",         "suq",
                                       "mbarrier",     "tensormap",
                                       "prefetch",     "prefetchu",
                                       "discard",      "applypriority",
                                       "createpolicy", "clusterlaunchcontrol"};

bool beginsWith(StringRef Mnemonic, StringRef Start) {
  return Mnemonic.consume_front(Start) && (Mnemonic.empty() || Mnemonic.front() == '.');
}

/// The modifiers may come in any order.
void readModifiers(ArrayRef<StringRef> Modifiers, Atomic &A) {
  // A copy names its destination first.
  for (StringRef Word : reverse(Modifiers)) {
    if (A.Operation != Op::Load && A.Operation != Op::Store && A.Operation != Op::Fence)
      A.Operation = ptxOp(Word).value_or(A.Operation);
    A.Order = Word == "sc" ? Ordering::SeqCst : parse<Ordering>(Word).value_or(A.Order);
    A.Memory = ptxSpace(Word).value_or(A.Memory);
    A.Scope = StringSwitch<Scope>(Word)
                  .Case("cta", Scope::Block)
                  .Case("cluster", Scope::Cluster)
                  .Cases({"gpu", "gl"}, Scope::Device)
                  .Case("sys", Scope::System)
                  .Default(A.Scope);
  }
  const TypeInfo &T = info(A.Ty = ptxType(Modifiers));
  if (T.Kind == Element::Unsigned && !heedsSign(A.Operation))
    A.Ty = typeOf(Element::Signed, T.ElementBits, T.Lanes);
}

} // namespace

std::optional<Op> ptxOp(StringRef Word) { return Word == "exch" ? Op::Xchg : parse<Op>(Word); }

std::optional<Space> ptxSpace(StringRef Word) {
  return StringSwitch<std::optional<Space>>(Word)
      .Case("global", Space::Global)
      .Cases({"shared", "shared::cta"}, Space::Shared)
      .Case("shared::cluster", Space::Cluster)
      .Case("local", Space::Private)
      .Default(std::nullopt);
}

Type ptxType(ArrayRef<StringRef> Modifiers) {
  Element Kind = Element::Signed;
  unsigned Bits = 0, Lanes = 1;
  for (StringRef Word : Modifiers) {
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
  return typeOf(Kind, Bits, Lanes);
}

StringRef PtxInstruction::guard() const {
  return Text.starts_with("@") ? StringRef(Text).drop_front().ltrim().take_until(isSpace) : "";
}

StringRef PtxInstruction::afterGuard() const {
  return Text.starts_with("@") ? StringRef(Text).drop_front().ltrim().drop_until(isSpace).ltrim()
                               : Text;
}

StringRef PtxInstruction::mnemonic() const {
  return afterGuard().take_while(
      [](char C) { return isAlnum(C) || C == '.' || C == '_' || C == ':'; });
}

SmallVector<StringRef, 6> PtxInstruction::modifiers() const {
  SmallVector<StringRef, 6> Words;
  mnemonic().split('.').second.split(Words, '.', -1, /*KeepEmpty=*/false);
  return Words;
}

SmallVector<StringRef, 6> PtxInstruction::operands() const {
  return splitOperands(afterGuard().drop_front(mnemonic().size()));
}

SmallVector<StringRef, 4> PtxInstruction::partsOf(StringRef Operand) {
  SmallVector<StringRef, 4> Parts;
  SplitString(Operand, Parts, "{}(),| \t\n");
  return Parts;
}

Inst PtxInstruction::describe() const {
  Inst I{.Form = this, .Conditional = !guard().empty()};
  StringRef Mnemonic = mnemonic();
  const Opcode *Row =
      find_if(Opcodes, [&](const Opcode &R) { return beginsWith(Mnemonic, R.Start); });
  if (Row == std::end(Opcodes)) {
    if (Text.find('[') != std::string::npos &&
        none_of(NoAtomics, [&](StringRef Start) { return beginsWith(Mnemonic, Start); }) &&
        any_of(operands(), [](StringRef Operand) { return Operand.starts_with("["); })) {
      I.Kind = Kind::Rmw;
      I.Access.Order = Ordering::Relaxed;
    }
    return I;
  }

  // Constants and parameters never change, so reading them is like any computation. The other
  // fences order copies and barrier objects.
  if (Row->Kind != Kind::Rmw &&
      any_of(std::array{".param", ".const", ".proxy", ".mbarrier", ".sync_restrict"},
             [&](StringRef Word) { return Mnemonic.contains(Word); }))
    return I;
  I.Kind = Row->Kind;
  Atomic &A = I.Access;
  switch (I.Kind) {
  case Kind::Rmw:
    A = {.Memory = Row->Memory, .Scope = Row->Scope, .Order = Ordering::Relaxed};
    break;
  case Kind::Load:
  case Kind::Store:
    A = {.Operation = I.Kind == Kind::Load ? Op::Load : Op::Store, .Memory = Row->Memory};
    break;
  case Kind::Fence:
    A = {.Operation = Op::Fence,
         .Order = Row->Start == "membar" ? Ordering::SeqCst : Ordering::AcqRel};
    break;
  case Kind::Call:
    // As in `call (result), name, (arguments)`.
    for (StringRef Operand : operands())
      if (I.Callee.empty() && !Operand.starts_with("("))
        I.Callee = Operand;
    return I;
  default:
    return I;
  }
  readModifiers(modifiers(), A);
  if (A.Operation == Op::Cas)
    I.Kind = Kind::Cas;
  return I;
}

} // namespace atomcheck
