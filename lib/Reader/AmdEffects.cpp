// Which registers an AMD instruction reads and writes.
#include "Reader/Isa.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace atomcheck {
namespace {

constexpr Reg Vcc = 1, Exec = 2, Scc = 3;

/// The registers that one operand names, through modifiers such as `-|v[2:3]|` and `sext(v7)`.
Regs registers(StringRef Operand) {
  Operand = Operand.take_until(isSpace);
  if (size_t Open = Operand.rfind('('); Open != StringRef::npos)
    Operand = Operand.drop_front(Open + 1);
  Operand = Operand.ltrim("-|");
  if (Operand.starts_with("vcc"))
    return {Vcc};
  if (Operand.starts_with("exec"))
    return {Exec};
  if (Operand.empty() || !is_contained({'v', 's', 'a'}, Operand[0]))
    return {};
  Reg File = Reg(Operand[0]) << 16;
  Operand = Operand.drop_front();
  bool IsRange = Operand.consume_front("[");
  unsigned First = 0, Last = 0;
  constexpr unsigned MaxRegister = 1023;
  if (Operand.consumeInteger(10, First) || First > MaxRegister)
    return {};
  if (!IsRange || Operand.substr(1).consumeInteger(10, Last) || Last > MaxRegister)
    Last = First;
  Regs Result;
  for (unsigned N = First; N <= Last; ++N)
    Result.push_back(File + N);
  return Result;
}

Effect memoryEffect(const Inst &I, ArrayRef<StringRef> Operands) {
  StringRef Name = I.mnemonic(), Text = I.operands();
  bool IsLds = Name.starts_with("ds_");
  // These take their data first and return the old value in its place.
  bool InPlace = I.isAtomic() && !IsLds && !Name.starts_with("global") && !Name.starts_with("flat");
  bool Returns =
      I.Is == Kind::Load || (I.isAtomic() && (Name.contains("_rtn") || Text.contains(" glc") ||
                                              Text.contains(" sc0") || Text.contains("_RETURN")));
  Effect E;
  if (Returns && !Operands.empty())
    E.Defs = registers(InPlace ? Operands.front() : Operands.consume_front());
  for (auto [N, Operand] : enumerate(Operands)) {
    Regs Used = registers(Operand);
    append_range(E.Uses, Used);
    bool IsData = I.Is != Kind::Load && (InPlace ? N == 0 : IsLds ? N > 0 : N == 1);
    if (!IsData) {
      append_range(E.Address, Used);
    } else if (I.Is == Kind::Cas && IsLds) {
      // GFX11 renamed the instruction and swapped its operands.
      ((N == 1) == Name.starts_with("ds_cmpst_") ? E.Expected : E.Desired) = Used;
    } else if (I.Is == Kind::Cas) {
      E.Desired.assign(ArrayRef(Used).take_front(Used.size() / 2));
      E.Expected.assign(ArrayRef(Used).drop_front(Used.size() / 2));
    }
  }
  if (InPlace && Returns && I.Is == Kind::Cas)
    E.Defs = E.Desired;
  return E;
}

Type typeInName(StringRef Name) {
  static constexpr std::pair<StringLiteral, Type> Suffixes[] = {
      {"_f64", Type::F64}, {"_f32", Type::F32}, {"_f16", Type::F16},
      {"_u64", Type::U64}, {"_i64", Type::I64}, {"_b64", Type::I64},
      {"_u32", Type::U32}, {"_i32", Type::I32}, {"_b32", Type::I32}};
  for (auto [Suffix, Ty] : Suffixes)
    if (Name.contains(Suffix))
      return Name.starts_with("pk_") ? (Ty == Type::F16 ? Type::V2F16 : Type::V2F32) : Ty;
  return Type::Unknown;
}

/// `Name` is the mnemonic without its unit.
void assignRole(Effect &E, StringRef Name, ArrayRef<StringRef> Sources) {
  auto Pass = [&](Role R, ArrayRef<StringRef> Which) {
    E.Does = R;
    for (StringRef Source : Which)
      if (!Source.starts_with("-") && !Source.starts_with("|"))
        append_range(E.Through, registers(Source));
  };
  E.Ty = typeInName(Name);
  if (Name.contains("sdwa") || Name.contains("dpp") || Sources.empty())
    return;
  Name.consume_front("pk_");
  auto [Word, Rest] = Name.split('_');
  bool Canonicalises = Word == "max" && Sources.size() == 2 && Sources[0] == Sources[1];
  if (is_contained({"mov", "cndmask", "cselect", "accvgpr", "readfirstlane"}, Word) ||
      Canonicalises)
    return Pass(Role::Copy, Sources.take_front(2));
  if (Word == "cmp" || Word == "cmpx") {
    bool Equality = is_contained({"eq", "ne", "neq", "lg", "nlg"}, Rest.split('_').first);
    return Pass(Equality ? Role::CompareEqual : Role::CompareOrder, Sources);
  }
  if (Word == "addc" || Word == "subb" || Rest.starts_with("co_ci"))
    return Pass(Role::Carry, Sources);

  if (Word == "fma" || Word == "fmac" ||
      (Name.starts_with("lshl_add") && Sources.size() > 1 && Sources[1] == "0")) {
    E.Operation = Op::Add;
    if (Word != "fmac")
      return Pass(Role::Compute, Word == "fma" ? Sources.take_back() : Sources);
    E.Through = E.Defs;
    return Pass(Role::Compute, {});
  }
  E.Operation = Word == "subrev" ? Op::Sub : parse<Op>(Word).value_or(Op::Unknown);
  // The likes of `v_and_or_b32` do more than their first word says.
  if (E.Operation == Op::Unknown || Sources.size() != 2)
    return;
  Pass(Role::Compute, Word == "sub"      ? Sources.take_front()
                      : Word == "subrev" ? Sources.take_back()
                                         : Sources);
}

Effect aluEffect(StringRef Text) {
  auto [Mnemonic, Rest] = Text.split(' ');
  SmallVector<StringRef, 6> Parts = splitOperands(Rest);
  ArrayRef<StringRef> Operands = Parts;
  bool IsScalar = Mnemonic.starts_with("s_");
  StringRef Name = Mnemonic.split('_').second;
  Name.consume_front("dual_");

  Effect E;
  size_t DefCount = 1;
  if ((IsScalar && (Name.starts_with("cmp") || Name.starts_with("bitcmp"))) ||
      (Name.starts_with("cmpx") && Operands.size() < 3))
    DefCount = 0;
  else if (!IsScalar &&
           (Name.contains("_co_") || Name.starts_with("div_scale") || Name.contains("64_u32") ||
            Name.contains("64_i32")) &&
           !Name.starts_with("cvt"))
    DefCount = 2;
  for (StringRef Operand : Operands.take_front(DefCount))
    append_range(E.Defs, registers(Operand));
  ArrayRef<StringRef> Sources = Operands.drop_front(std::min(DefCount, Operands.size()));
  for (StringRef Operand : Sources)
    append_range(E.Uses, registers(Operand));

  // These keep some or all of what the destination held.
  if (Name.contains("mac") || Name.starts_with("writelane") || Name.starts_with("addk") ||
      Rest.contains("UNUSED_PRESERVE") ||
      (DefCount && !Operands.empty() && Operands[0].contains('.')))
    append_range(E.Uses, E.Defs);
  assignRole(E, Name, Sources);

  if (Name.contains("saveexec") || Name.starts_with("cmpx")) {
    E.Defs.push_back(Exec);
    E.Uses.push_back(Exec);
  }
  if (Mnemonic.starts_with("v_dual_cndmask"))
    E.Uses.push_back(Vcc);
  if (IsScalar) {
    StringRef Word = Name.split('_').first;
    if (is_contained({"cselect", "addc", "subb", "cmov"}, Word) || Name.contains("co_ci"))
      E.Uses.push_back(Scc);
    if (!is_contained({"mov", "movk", "cselect", "load", "mul", "brev", "wait", "waitcnt", "nop",
                       "delay", "sleep", "clause", "barrier", "set", "inst"},
                      Word))
      E.Defs.push_back(Scc);
  }
  return E;
}

} // namespace

Effects amdEffects(const Inst &I) {
  switch (I.Is) {
  case Kind::Load:
  case Kind::Store:
  case Kind::Rmw:
  case Kind::Cas:
    return {memoryEffect(I, splitOperands(I.operands()))};
  case Kind::Branch: {
    StringRef Name = I.mnemonic();
    Effect E;
    if (I.Conditional)
      E.Uses = {Name.contains("_exec") ? Exec : Name.contains("_vcc") ? Vcc : Scc};
    return {E};
  }
  case Kind::Other: {
    Effects Both;
    for (StringRef Part : split(I.Text, " :: "))
      Both.push_back(aluEffect(Part));
    return Both;
  }
  default:
    return {Effect()};
  }
}

} // namespace atomcheck
