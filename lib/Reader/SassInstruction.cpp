// The one table of SASS's memory instructions and jumps. The opcodes are those of "Instruction Set
// Reference" in NVIDIA's CUDA Binary Utilities.
//
// An instruction that has an address among its operands, and is not named here, is an unknown
// atomic.
#include "Reader/SassInstruction.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace atomcheck {
namespace {

struct Opcode {
  StringLiteral Name;
  enum Kind Kind;
  Space Memory = Space::Unknown;
};

constexpr Opcode Opcodes[] = {
    {"ATOM", Kind::Rmw, Space::Generic},
    {"ATOMG", Kind::Rmw, Space::Global},
    {"ATOMS", Kind::Rmw, Space::Shared},
    {"RED", Kind::Rmw, Space::Global},
    {"REDG", Kind::Rmw, Space::Global},
    {"SUATOM", Kind::Rmw, Space::Global},
    {"SURED", Kind::Rmw, Space::Global},
    // red.async, on a cluster's memory and on global memory
    {"REDAS", Kind::Rmw, Space::Cluster},
    {"UREDGR", Kind::Rmw, Space::Global},
    // cp.reduce.async.bulk, and its .tensor form
    {"UBLKRED", Kind::Rmw, Space::Global},
    {"UTMAREDG", Kind::Rmw, Space::Global},
    // multimem.ld_reduce
    {"LDGMC", Kind::Rmw, Space::Global},
    {"LD", Kind::Load, Space::Generic},
    {"LDG", Kind::Load, Space::Global},
    {"LDS", Kind::Load, Space::Shared},
    {"LDL", Kind::Load, Space::Private},
    {"ST", Kind::Store, Space::Generic},
    {"STG", Kind::Store, Space::Global},
    {"USTGR", Kind::Store, Space::Global},
    {"STS", Kind::Store, Space::Shared},
    {"STL", Kind::Store, Space::Private},
    {"MEMBAR", Kind::Fence},
    {"QSPC", Kind::SpaceTest},
    {"BRA", Kind::Branch},
    {"JMP", Kind::Branch},
    {"BRX", Kind::Branch},
    {"BRXU", Kind::Branch},
    {"JMX", Kind::Branch},
    {"JMXU", Kind::Branch},
    {"CALL", Kind::Call},
    {"RET", Kind::Return},
    {"EXIT", Kind::Exit},
};

/// These take an address too: copies, matrices, surfaces, barrier objects and cache control.
constexpr StringLiteral NoAtomics[] = {
    "LDGSTS",  "LDSM",   "STSM",     "STAS",           "SULD",     "SUST",   "SUQUERY", "SYNCS",
    "ARRIVES", "CCTL",   "CCTLL",    "CCTLT",          "UCCTL",    "UBLKCP", "UBLKPF",  "UTMALDG",
    "UTMASTG", "UTMAPF", "UTMACCTL", "UGETNEXTWORKID", "UMEMSETS", "UTCBAR"};

/// Constants, descriptors and tensor memory are bracketed too, after a word: `c[0x0][0x160]`.
bool isAddress(StringRef Operand) {
  return Operand.starts_with("[") || (Operand.starts_with("desc[") && Operand.count('[') > 1);
}

Type typeNamed(StringRef Word, Type Otherwise) {
  return StringSwitch<Type>(Word)
      .Cases({"U8", "S8"}, Type::I8)
      .Cases({"U16", "S16"}, Type::I16)
      .Cases({"64", "S64", "U64", "SD64"}, Type::I64)
      .Case("128", Type::I128)
      .Case("F16", Type::F16)
      .Case("BF16", Type::BF16)
      .Case("F32", Type::F32)
      .Case("F64", Type::F64)
      .Case("F16x2", Type::V2F16)
      .Case("F16x4", Type::V4F16)
      .Case("F16x8", Type::V8F16)
      .Case("BF16x2", Type::V2BF16)
      .Case("BF16x4", Type::V4BF16)
      .Case("BF16x8", Type::V8BF16)
      .Case("F32x2", Type::V2F32)
      .Case("F32x4", Type::V4F32)
      // Vectors of 8-bit floats
      .StartsWith("E4M3", Type::Unknown)
      .StartsWith("E5M2", Type::Unknown)
      .Default(Otherwise);
}

/// Reads modifiers such as `E.ADD.F32.FTZ.RN.STRONG.GPU`.
void readModifiers(StringRef Modifiers, Atomic &A) {
  bool Signed = false;
  A.Ty = Type::I32;
  for (StringRef Word : split(Modifiers, '.')) {
    if (A.Operation == Op::Unknown)
      A.Operation = StringSwitch<Op>(Word)
                        .Cases({"ADD", "SAFEADD", "POPC", "HPADD", "F32ADD"}, Op::Add)
                        .Case("EXCH", Op::Xchg)
                        .Case("CAST", Op::Cas)
                        .Case("ARRIVE", Op::Other)
                        .Default(parse<Op>(Word.lower()).value_or(Op::Unknown));
    Signed |= is_contained({"S32", "S64", "SD32", "SD64"}, Word);
    A.Ty = typeNamed(Word, A.Ty);
    A.Scope = StringSwitch<Scope>(Word)
                  .Cases({"CTA", "SM"}, Scope::Block)
                  .Case("GPU", Scope::Device)
                  .Case("SYS", Scope::System)
                  .Default(A.Scope);
  }
  if (!Signed && !info(A.Ty).isFloat() && heedsSign(A.Operation))
    A.Ty = typeOf(Element::Unsigned, info(A.Ty).bits());
}

void describeAccess(Inst &I, const Opcode &Row, StringRef Modifiers) {
  Atomic &A = I.Access;
  if (Row.Kind != Kind::Rmw)
    A.Operation = Row.Kind == Kind::Load ? Op::Load : Op::Store;
  readModifiers(Modifiers, A);
  I.Kind = A.Operation == Op::Cas ? Kind::Cas : Row.Kind;
  A.Memory = Row.Name == "UBLKRED" && Modifiers.starts_with("S.") ? Space::Cluster : Row.Memory;
  // The tensor's type is in its descriptor.
  if (Row.Name == "UTMAREDG")
    A.Ty = Type::Unknown;
  // `CAST` reaches shared memory only, the block's own or its cluster's, and has no scope.
  if (A.Memory == Space::Shared)
    A.Scope = Scope::Block;
  else if (Row.Kind != Kind::Rmw && !Modifiers.contains("STRONG") && !Modifiers.contains("MMIO"))
    A.Scope = Scope::Thread;
}

bool endsInAddress(StringRef Mnemonic) {
  return is_contained({"BRA", "BSSY", "LEPC"}, Mnemonic.split('.').first) ||
         Mnemonic.contains(".REL") || Mnemonic.starts_with("WARPSYNC.COLLECTIVE");
}

} // namespace

SassInstruction::SassInstruction(StringRef Line, uint64_t Address, const Target &T)
    : Text(Line), For(&T) {
  StringRef Last = Line.rsplit(' ').second;
  if (int64_t To = 0;
      endsInAddress(mnemonic()) && Last.contains("0x") && !Last.getAsInteger(0, To)) {
    Distance = uint64_t(To) - Address;
    Text.resize(Text.size() - Last.size());
  }
}

StringRef SassInstruction::predicate() const {
  return Text.starts_with("@") ? StringRef(Text).take_until(isSpace).drop_front() : "";
}

StringRef SassInstruction::afterPredicate() const {
  return Text.starts_with("@") ? StringRef(Text).drop_until(isSpace).ltrim() : Text;
}

StringRef SassInstruction::mnemonic() const { return afterPredicate().take_until(isSpace); }

SmallVector<StringRef, 6> SassInstruction::operands() const {
  return splitOperands(afterPredicate().drop_until(isSpace));
}

std::string SassInstruction::text(uint64_t Address) const {
  return Distance ? Text + "0x" + utohexstr(Address + *Distance, /*LowerCase=*/true) : Text;
}

unsigned SassInstruction::firstParameter() const {
  return For->sm() < 90 ? 0x160 : For->sm() < 100 ? 0x210 : 0x380;
}

Inst SassInstruction::describe() const {
  Inst I{.Form = this, .Conditional = !predicate().empty()};
  auto [Name, Modifiers] = mnemonic().split('.');
  const Opcode *Row = find_if(Opcodes, [&](const Opcode &R) { return R.Name == Name; });
  if (Name == "CCTL" && Modifiers.starts_with("IVALL")) {
    I.Kind = Kind::Fence;
    I.Access = {.Operation = Op::Fence, .Scope = Scope::System, .Order = Ordering::Acquire};
  } else if (Row == std::end(Opcodes)) {
    if (Text.find('[') != std::string::npos && !is_contained(NoAtomics, Name) &&
        any_of(operands(), isAddress))
      I.Kind = Kind::Rmw;
  } else if (Row->Memory != Space::Unknown) {
    describeAccess(I, *Row, Modifiers);
  } else if (Row->Kind == Kind::Fence) {
    I.Kind = Kind::Fence;
    I.Access.Operation = Op::Fence;
    readModifiers(Modifiers, I.Access);
    I.Access.Ty = Type::Unknown;
    I.Access.Order = Modifiers.starts_with("SC") ? Ordering::SeqCst : Ordering::Release;
  } else {
    I.Kind = Row->Kind;
    // A call through a register has a base address in the place of a target.
    if (Distance && (Name == "BRA" || (Name == "CALL" && operands().empty())))
      I.Target = *Distance;
    I.Conditional |= Name == "EXIT" && !operands().empty();
    I.Conditional |= Name == "BRA" && (!operands().empty() || Modifiers.contains("DIV") ||
                                       Modifiers.contains("CONV"));
  }
  return I;
}

} // namespace atomcheck
