// Which registers a SASS instruction reads and writes.
#include "Reader/Isa.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace atomcheck {
namespace {

/// Appends the registers that the text names. A data register stands for `Width` of them.
void addRegisters(Regs &Into, StringRef Text, unsigned Width = 1) {
  while (!(Text = Text.drop_until(isAlpha)).empty()) {
    StringRef Word = Text.take_while([](char C) { return isAlnum(C) || C == '_'; });
    Text = Text.drop_front(Word.size());
    Reg File = Word.consume_front("U") ? 1 << 24 : 0;
    unsigned Number = 0;
    if (Word.empty() || !is_contained({'R', 'P'}, Word[0]) ||
        Word.drop_front().getAsInteger(10, Number))
      continue;
    unsigned Count = Word[0] == 'P' ? 1 : Text.starts_with(".64") ? 2 : Width;
    for (unsigned I = 0; I < Count; ++I)
      Into.push_back(File + (Reg(Word[0]) << 16) + Number + I);
  }
}

bool isPredicate(StringRef Operand) {
  return Operand.starts_with("P") || Operand.starts_with("UP");
}

Effect memoryEffect(const Inst &I, ArrayRef<StringRef> Operands) {
  unsigned Width = std::max(1U, info(I.What.Ty).bits() / 32);
  size_t At = find_if(Operands, [](StringRef O) { return O.contains('['); }) - Operands.begin();
  Effect E;
  for (auto [N, Operand] : enumerate(Operands)) {
    if (N < At) {
      addRegisters(E.Defs, Operand, Width);
    } else if (N == At) {
      // `desc[UR4]` is the same for every access, and says nothing of the address.
      addRegisters(E.Address, Operand.substr(Operand.rfind('[')));
      append_range(E.Uses, E.Address);
    } else {
      addRegisters(E.Uses, Operand, Width);
      if (I.Is == Kind::Cas)
        addRegisters(N == At + 1 ? E.Expected : E.Desired, Operand, Width);
    }
  }
  return E;
}

size_t countDefs(StringRef Name, ArrayRef<StringRef> Operands) {
  if (Operands.empty() ||
      is_contained({"BAR", "WARPSYNC", "NANOSLEEP", "BREAK", "BSSY", "BSYNC"}, Name))
    return 0;
  if (isPredicate(Operands[0]))
    return Operands.size() > 2 && (isPredicate(Operands[1]) ||
                                   is_contained({"LOP3", "ULOP3", "SHFL", "QSPC", "MATCH"}, Name))
               ? 2
               : 1;
  // Carries follow the result.
  size_t Count = 1;
  while (Count < 3 && Count + 1 < Operands.size() && isPredicate(Operands[Count]))
    ++Count;
  return Count;
}

void assignRole(Effect &E, StringRef Name, StringRef Modifiers, ArrayRef<StringRef> Sources,
                unsigned Width) {
  auto Has = [&](StringRef Word) { return is_contained(split(Modifiers, '.'), Word); };
  auto Pass = [&](Role R, Op O, ArrayRef<StringRef> Which) {
    E.Does = R;
    E.Operation = O;
    for (StringRef Source : Which)
      if (Source.starts_with("R") || Source.starts_with("UR"))
        addRegisters(E.Through, Source, Width);
  };
  Name.consume_front("U");
  bool Wide = Width == 2, Unsigned = Has("U32") || Has("U64");
  E.Ty = StringSwitch<Type>(Name)
             .Cases({"FADD", "FFMA", "FMNMX", "FSETP"}, Type::F32)
             .Cases({"DADD", "DFMA", "DSETP"}, Type::F64)
             .Cases({"HADD2", "HFMA2", "HSETP2"},
                    Modifiers.contains("BF16") ? Type::V2BF16 : Type::V2F16)
             .Default(typeOf(Unsigned ? Element::Unsigned : Element::Signed, Wide ? 64 : 32));
  if (Sources.empty())
    return;
  if (is_contained({"MOV", "SEL", "FSEL", "R2UR"}, Name) || Has("MOV"))
    return Pass(Role::Copy, Op::Unknown, Sources);
  if (Name.contains("SETP")) {
    bool Equality = Has("EQ") || Has("NE") || Has("EQU") || Has("NEU");
    return Pass(Equality ? Role::CompareEqual : Role::CompareOrder, Op::Unknown, Sources);
  }
  if (Has("X"))
    return Pass(Role::Carry, Op::Unknown, Sources);
  if (is_contained({"FADD", "DADD", "HADD2", "IADD", "IADD3", "VIADD"}, Name) || Has("IADD"))
    return Pass(Role::Compute, Op::Add, Sources);
  if (Name == "PRMT")
    return Pass(Role::Insert, Op::Unknown, Sources);
  if (Name == "HFMA2" && Sources.size() == 4 && Sources[1] == "1" && Sources[2] == "1")
    return Pass(Role::Compute, Op::Add, Sources);
  if (Name == "FFMA" || Name == "DFMA")
    return Pass(Role::Compute, Op::Add, Sources.take_back());
  if (Name.ends_with("MNMX"))
    return Pass(Role::Compute, Sources.back() == "PT" ? Op::Min : Op::Max, Sources);
  if (Name == "LOP3" && Sources.size() > 3 && Sources[2] == "RZ") {
    Op O = StringSwitch<Op>(Sources[3])
               .Case("0xc0", Op::And)
               .Case("0xfc", Op::Or)
               .Case("0x3c", Op::Xor)
               .Default(Op::Unknown);
    if (O != Op::Unknown)
      Pass(Role::Compute, O, Sources);
  }
}

Effect aluEffect(const Inst &I, ArrayRef<StringRef> Operands) {
  auto [Name, Modifiers] = I.mnemonic().split('.');
  auto Has = [&](StringRef Word) { return is_contained(split(Modifiers, '.'), Word); };
  bool IsDouble = is_contained({"DADD", "DMUL", "DFMA", "DSETP"}, Name);
  bool Pairs = IsDouble || Has("64") || (Name.ends_with("SETP") && (Has("U64") || Has("S64")));
  bool Widens = Has("WIDE") || (Name == "CS2R" && !Has("32")) ||
                (is_contained({"F2F", "I2F"}, Name) && Modifiers.starts_with("F64")) ||
                (Name == "F2I" && Modifiers.substr(1).starts_with("64"));
  unsigned Width = Pairs ? 2 : 1;

  Effect E;
  size_t DefCount = I.Is == Kind::Other ? countDefs(Name, Operands) : 0;
  for (StringRef Operand : Operands.take_front(DefCount))
    addRegisters(E.Defs, Operand, Has("128") ? 4 : Widens ? 2 : Width);
  ArrayRef<StringRef> Sources = Operands.drop_front(DefCount);
  for (auto [N, Operand] : enumerate(Sources))
    addRegisters(E.Uses, Operand, Has("WIDE") && N == 2 ? 2 : Width);
  if (I.Is == Kind::Other)
    assignRole(E, Name, Modifiers, Sources, Width);
  return E;
}

} // namespace

Effects sassEffects(const Inst &I) {
  SmallVector<StringRef, 6> Operands = splitOperands(I.operands());
  bool IsMemory = I.isAtomic() || I.Is == Kind::Load || I.Is == Kind::Store;
  Effect E = IsMemory ? memoryEffect(I, Operands) : aluEffect(I, Operands);
  if (StringRef(I.Text).starts_with("@"))
    addRegisters(E.Uses, StringRef(I.Text).take_until(isSpace));
  return {E};
}

} // namespace atomcheck
