#include "Reader/IRAtomic.h"

#include "Reader/Code.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace atomcheck {
namespace {

/// The type at the start of the text.
Type irType(StringRef Text) {
  unsigned Lanes = 1, Bits = 0;
  if (Text.consume_front("<") && (Text.consumeInteger(10, Lanes) || !Text.consume_front(" x ")))
    return Type::Unknown;
  StringRef Name = Text.take_while(isAlnum);
  if (Name.consume_front("i"))
    return Name.getAsInteger(10, Bits) ? Type::Unknown : typeOf(Element::Signed, Bits * Lanes);
  return StringSwitch<Type>(Name)
      .Case("half", typeOf(Element::Float, 16, Lanes))
      .Case("bfloat", typeOf(Element::BFloat, 16, Lanes))
      .Case("float", typeOf(Element::Float, 32, Lanes))
      .Case("double", typeOf(Element::Float, 64, Lanes))
      .Case("ptr", Type::I64)
      .Default(Type::Unknown);
}

/// Reads a name such as `umin`, `fadd` or `uinc_wrap`, given the operand's type.
void readOperation(StringRef Name, Atomic &A) {
  bool Unsigned = Name.consume_front("u") || Name == "inc" || Name == "dec";
  Name.consume_front("f");
  Name.consume_back("_wrap");
  A.Operation = StringSwitch<Op>(Name)
                    .Cases({"exch", "swap"}, Op::Xchg)
                    .Case("cmpswap", Op::Cas)
                    .Case("minimumnum", Op::Min)
                    .Case("maximumnum", Op::Max)
                    .Default(parse<Op>(Name).value_or(
                        parse<Op>(Name.split('_').first).value_or(Op::Unknown)));
  if (Unsigned && A.Ty != Type::Unknown)
    A.Ty = typeOf(Element::Unsigned, info(A.Ty).bits());
}

/// Parts of the names of the intrinsics that are atomics and do not say so.
constexpr StringLiteral OtherAtomics[] = {
    ".ds.append", ".ds.consume",          ".ds.ordered.",    ".ds.fadd",  ".ds.fmin",
    ".ds.fmax",   ".bulk.tensor.reduce.", "nvvm.cp.reduce.", "nvvm.red.", "nvvm.sured."};

/// CUDA's `__threadfence` and its kin.
constexpr std::pair<StringLiteral, Scope> Barriers[] = {
    {"llvm.nvvm.membar.cta", Scope::Block},
    {"llvm.nvvm.fence.sc.cluster", Scope::Cluster},
    {"llvm.nvvm.membar.gl", Scope::Device},
    {"llvm.nvvm.membar.sys", Scope::System}};

/// Reads the end of the last operand, such as `%v syncscope("agent") acquire monotonic`.
void readSemantics(StringRef Text, Atomic &A) {
  StringRef Name = Text.split("syncscope(\"").second.split('"').first;
  Name.consume_back("one-as");
  A.Scope = StringSwitch<Scope>(Name.rtrim('-'))
                .Case("", Scope::System)
                .Cases({"agent", "device"}, Scope::Device)
                .Case("cluster", Scope::Cluster)
                .Cases({"workgroup", "block"}, Scope::Block)
                .Case("wavefront", Scope::Wave)
                .Case("singlethread", Scope::Thread)
                .Default(Scope::Unknown);
  for (StringRef Word : split(Text, ' '))
    if (A.Order == Ordering::Unknown)
      A.Order = Word == "monotonic" || Word == "unordered"
                    ? Ordering::Relaxed
                    : parse<Ordering>(Word).value_or(Ordering::Unknown);
}

} // namespace

Space irSpace(unsigned Number) {
  static constexpr Space Spaces[] = {Space::Generic, Space::Global, Space::Shared,
                                     Space::Shared,  Space::Global, Space::Private};
  // NVPTX keeps a kernel's parameters in a space that is none of these. AMDGPU's buffers are
  // global.
  constexpr unsigned Parameters = 101;
  if (Number == Parameters)
    return Space::Generic;
  return Number < std::size(Spaces) ? Spaces[Number] : Space::Global;
}

Space irSpace(StringRef Text) {
  unsigned Number = 0;
  return Text.split("addrspace(").second.consumeInteger(10, Number) ? Space::Generic
                                                                    : irSpace(Number);
}

std::optional<IRAtomic> readIRAtomic(StringRef Instruction) {
  auto [Opcode, Rest] = Instruction.split(' ');
  IRAtomic A;
  if (Opcode == "fence") {
    A.Operation = Op::Fence;
    readSemantics(Rest.split(',').first, A);
    return A;
  }
  bool IsAccess = (Opcode == "load" || Opcode == "store") && Rest.consume_front("atomic ");
  if (!IsAccess && Opcode != "atomicrmw" && Opcode != "cmpxchg")
    return std::nullopt;
  Rest.consume_front("weak ");
  Rest.consume_front("volatile ");
  Rest.consume_front("elementwise ");
  StringRef Name = IsAccess ? Opcode : "cas";
  if (Opcode == "atomicrmw")
    std::tie(Name, Rest) = Rest.split(' ');
  SmallVector<StringRef, 6> Operands = splitOperands(Rest);
  size_t Last = Opcode == "cmpxchg" ? 2 : 1;
  if (Operands.size() <= Last)
    return A;
  A.Pointer = Operands[IsAccess ? 1 : 0];
  A.Ty = irType(Operands[IsAccess ? 0 : 1]);
  StringRef Value = Operands[IsAccess ? 0 : 1];
  A.TypeName = Value.take_front(Value.starts_with("<") ? Value.find('>') + 1 : Value.find(' '));
  A.Operand = Operands[Last].split(' ').second.split(' ').first;
  readOperation(Name, A);
  readSemantics(Operands[Last], A);
  return A;
}

std::optional<IRAtomic> readIRCall(StringRef Callee, StringRef Instruction) {
  IRAtomic A;
  for (auto [Name, Width] : Barriers)
    if (Callee == Name)
      return IRAtomic{{.Operation = Op::Fence, .Scope = Width, .Order = Ordering::SeqCst}};
  if (any_of(OtherAtomics, [&](StringRef Part) { return Callee.contains(Part); }))
    return A;
  if (!Callee.contains_insensitive("atomic"))
    return std::nullopt;
  if (Callee.contains(".atomic.buffer.load") || Callee.contains(".cooperative.atomic."))
    return IRAtomic{
        {.Operation = Callee.contains(".load") ? Op::Load : Op::Store, .Memory = Space::Global}};
  if (!Callee.starts_with("llvm.") && !Callee.starts_with("__atomic_"))
    return A;
  SmallVector<StringRef, 6> Arguments =
      splitOperands(Instruction.split('@').second.split('(').second.rsplit(')').first);
  if (Arguments.size() > 1 && Arguments[0].starts_with("ptr") && !Callee.contains("buffer")) {
    A.Pointer = Arguments[0];
    A.Ty = irType(Arguments[1]);
    A.Operand = Arguments[1].rsplit(' ').second;
  }
  // As in `llvm.nvvm.atomic.load.inc.32`, `llvm.nvvm.atomic.add.gen.i.cta` and
  // `__atomic_fetch_or_16`.
  StringRef Name = Callee.split("atomic").second.substr(1);
  Name.consume_front("load.");
  Name.consume_front("fetch_");
  readOperation(
      Name.starts_with("cond.sub") || Name.starts_with("sub.clamp") ? "" : Name.split('.').first,
      A);
  return A;
}

} // namespace atomcheck
