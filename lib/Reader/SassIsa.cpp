// The meaning of SASS instructions, as nvdisasm prints them: memory operations and control flow.
#include "Reader/Isa.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace atomcheck {
namespace {

/// Reads modifiers such as `E.ADD.F32.FTZ.RN.STRONG.GPU`.
void readModifiers(StringRef Modifiers, Atomic &A) {
  bool Signed = false;
  A.Ty = Type::I32;
  for (StringRef Word : split(Modifiers, '.')) {
    if (A.Operation == Op::Unknown)
      A.Operation = StringSwitch<Op>(Word)
                        .Cases({"ADD", "SAFEADD", "POPC"}, Op::Add)
                        .Case("EXCH", Op::Xchg)
                        .Case("CAST", Op::Cas)
                        .Default(parse<Op>(Word.lower()).value_or(Op::Unknown));
    Signed |= Word == "S32" || Word == "S64";
    A.Ty = StringSwitch<Type>(Word)
               .Cases({"U8", "S8"}, Type::I8)
               .Cases({"U16", "S16"}, Type::I16)
               .Cases({"64", "S64", "U64"}, Type::I64)
               .Case("128", Type::I128)
               .Case("F32", Type::F32)
               .Case("F64", Type::F64)
               .StartsWith("F16x", Type::V2F16)
               .StartsWith("BF16x", Type::V2BF16)
               .Case("F32x2", Type::V2F32)
               .Case("F32x4", Type::V4F32)
               .Default(A.Ty);
    A.Reach = StringSwitch<Scope>(Word)
                  .Cases({"CTA", "SM"}, Scope::Block)
                  .Case("GPU", Scope::Device)
                  .Case("SYS", Scope::System)
                  .Default(A.Reach);
  }
  if (!Signed && !info(A.Ty).isFloat() && heedsSign(A.Operation))
    A.Ty = typeOf(Element::Unsigned, info(A.Ty).bits());
}

void describeAccess(Inst &I, Kind K, Space Memory, StringRef Modifiers) {
  Atomic &A = I.What;
  if (K != Kind::Rmw)
    A.Operation = K == Kind::Load ? Op::Load : Op::Store;
  readModifiers(Modifiers, A);
  I.Is = A.Operation == Op::Cas ? Kind::Cas : K;
  A.Memory = Memory;
  // `CAST` reaches shared memory only, the block's own or its cluster's, and has no scope.
  if (Memory == Space::Shared)
    A.Reach = Scope::Block;
  else if (K != Kind::Rmw && !Modifiers.contains("STRONG") && !Modifiers.contains("MMIO"))
    A.Reach = Scope::Thread;
}

} // namespace

void describeSass(Inst &I) {
  struct Access {
    StringLiteral Name;
    Kind Is;
    Space Memory;
  };
  static constexpr Access Accesses[] = {
      {"ATOM", Kind::Rmw, Space::Generic},  {"ATOMG", Kind::Rmw, Space::Global},
      {"ATOMS", Kind::Rmw, Space::Shared},  {"RED", Kind::Rmw, Space::Global},
      {"REDG", Kind::Rmw, Space::Global},   {"REDAS", Kind::Rmw, Space::Shared},
      {"SUATOM", Kind::Rmw, Space::Global}, {"SURED", Kind::Rmw, Space::Global},
      {"LD", Kind::Load, Space::Generic},   {"LDG", Kind::Load, Space::Global},
      {"LDS", Kind::Load, Space::Shared},   {"LDL", Kind::Load, Space::Private},
      {"ST", Kind::Store, Space::Generic},  {"STG", Kind::Store, Space::Global},
      {"STS", Kind::Store, Space::Shared},  {"STL", Kind::Store, Space::Private}};

  auto [Name, Modifiers] = I.mnemonic().split('.');
  I.Conditional = StringRef(I.Text).starts_with("@");
  for (const Access &A : Accesses)
    if (A.Name == Name)
      return describeAccess(I, A.Is, A.Memory, Modifiers);

  if (Name.starts_with("ATOM")) {
    I.Is = Kind::Rmw;
  } else if (Name == "MEMBAR") {
    I.Is = Kind::Fence;
    I.What.Operation = Op::Fence;
    readModifiers(Modifiers, I.What);
    I.What.Ty = Type::Unknown;
    I.What.Order = Modifiers.starts_with("SC") ? Ordering::SeqCst : Ordering::Release;
  } else if (Name == "CCTL" && Modifiers.starts_with("IVALL")) {
    I.Is = Kind::Fence;
    I.What = {Op::Fence, Type::Unknown, Space::Unknown, Scope::System, Ordering::Acquire};
  } else if (Name == "BRA" || Name == "JMP") {
    I.Is = Kind::Branch;
    auto [Before, Last] = I.operands().rsplit("0x");
    I.Conditional |= !Before.empty() || Modifiers.contains("DIV") || Modifiers.contains("CONV");
    if (Last.getAsInteger(16, I.Target))
      I.Target = Inst::Nowhere;
  } else if (Name.starts_with("BRX") || Name.starts_with("JMX")) {
    I.Is = Kind::Branch;
  } else if (Name == "CALL") {
    I.Is = Kind::Call;
  } else if (Name == "EXIT" || Name == "RET") {
    I.Is = Kind::Exit;
  }
}

} // namespace atomcheck
