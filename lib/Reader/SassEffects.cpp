// What a SASS instruction does for one thread, as if that thread were the whole warp.
#include "Reader/SassInstruction.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace atomcheck {
namespace {

/// `R2`, `UR4`, `P0` or `UP1`, with any suffix. `RZ` and `PT` are none.
std::optional<Reg> registerNamed(StringRef Word) {
  Reg File = Word.consume_front("U") ? 1 << 24 : 0;
  unsigned Number = 0;
  if (Word.empty() || !is_contained({'R', 'P'}, Word[0]) ||
      Word.drop_front().split('.').first.getAsInteger(10, Number))
    return std::nullopt;
  return File + (Reg(Word[0]) << 16) + uint16_t(Number);
}

bool isPredicate(StringRef Text) {
  Text.consume_front("!");
  return Text.starts_with("P") || Text.starts_with("UP");
}

class Thread {
public:
  explicit Thread(const SassInstruction &I) : I(I), Texts(I.operands()) {
    std::tie(Name, Modifiers) = I.mnemonic().split('.');
  }

  Effects run() {
    Inst Described = I.describe();
    if (!I.predicate().empty())
      E.Guard = word(I.predicate());
    if (Described.Kind == Kind::Branch || Described.Kind == Kind::Exit)
      branch();
    else if (Described.Kind == Kind::Call)
      call();
    else if (Described.Access.Memory != Space::Unknown || Described.Kind == Kind::SpaceTest)
      access(Described);
    else if (Described.Kind == Kind::Other)
      compute();
    return std::move(E);
  }

private:
  bool has(StringRef Modifier) const { return is_contained(split(Modifiers, '.'), Modifier); }

  /// One 32-bit part of an operand such as `-R4`, `!P0`, `0x10` or `c[0x0][0x160]`.
  Operand word(StringRef Text, unsigned Part = 0) {
    Text.consume_back(".reuse");
    if (int64_t Number = 0; !Text.getAsInteger(0, Number))
      return Operand::constant(Number >> (Part ? 32 : 0));
    if (Text.consume_front("!") || Text.consume_front("~"))
      return E.invert(word(Text, Part));
    if (Text.consume_front("-"))
      return E.negate(word(Text, Part));
    auto [Base, Suffix] = Text.split('.');
    if (is_contained({"RZ", "URZ", "SRZ", "PT", "UPT"}, Base))
      return Operand::constant(Base.ends_with("T") ? True : 0);
    if (Text.starts_with("c["))
      return constantBank(Text, Part);
    std::optional<Reg> R = registerNamed(Text.trim('|'));
    if (!R)
      return E.emit(Action::Opaque, {}, hash_combine(Text, Part));
    Operand Value = Operand::reg(*R + Part);
    if (unsigned Scale = 0; Suffix.consume_front("X") && !Suffix.getAsInteger(10, Scale))
      return E.emit(Action::Product, {Value, Operand::constant(Scale)});
    bool IsWhole = !Text.starts_with("|") && !Suffix.starts_with("H") && !Suffix.starts_with("B");
    return IsWhole ? Value : E.emit(Action::Opaque, Value, hash_value(Suffix));
  }

  Operand constantBank(StringRef Text, unsigned Part) {
    StringRef Bank = Text.split(']').first, Place = Text.rsplit('[').second.split(']').first;
    uint64_t Offset = 0;
    if (Place.getAsInteger(0, Offset))
      return E.emit(Action::Opaque, address(Place), hash_combine(Bank, Part));
    Offset += 4 * Part;
    enum Action Holds = Bank != "c[0x0"                ? Action::Opaque
                        : Offset >= I.firstParameter() ? Action::Parameter
                                                       : Action::Window;
    return E.emit(Holds, {}, hash_combine(Bank, Offset));
  }

  Operands words(StringRef Text, unsigned Count) {
    Operands Parts;
    for (unsigned Part = 0; Part < (isPredicate(Text) ? 1 : Count); ++Part)
      Parts.push_back(word(Text, Part));
    return Parts;
  }

  /// `Text` is such as `R2.64+UR4+0x10`.
  Operand address(StringRef Text) {
    Operands Addends;
    for (StringRef Addend : split(Text, '+'))
      Addends.push_back(word(Addend));
    return E.emit(Action::Sum, Addends);
  }

  static Regs registers(StringRef Text, unsigned Count) {
    Regs All;
    if (std::optional<Reg> First = registerNamed(Text))
      for (unsigned Part = 0; Part < (isPredicate(Text) ? 1 : Count); ++Part)
        All.push_back(*First + Part);
    return All;
  }

  void write(StringRef Text, Operand Value, unsigned Part = 0) {
    if (std::optional<Reg> R = registerNamed(Text))
      E.write(*R + Part, Value);
  }

  /// A branch or an exit may have a second condition as its operand. One thread alone never
  /// diverges.
  void branch() {
    Operands Conditions = {E.Guard.value_or(Operand::constant(has("DIV") ? 0 : True))};
    if (!Texts.empty() && isPredicate(Texts[0]))
      Conditions.push_back(word(Texts[0]));
    E.Guard = E.emit(Action::And, {Conditions.front(), Conditions.back()});
  }

  /// For a function that is not at hand. Arguments and results are in the registers from R4 on.
  void call() { E.writeOpaque(registers("R4", 8), words("R4", 8), hash_value(Name)); }

  void access(const Inst &Described) {
    unsigned Width = std::max(1U, info(Described.Access.Ty).bits() / 32);
    size_t At = find_if(Texts, [](StringRef Text) { return Text.contains('['); }) - Texts.begin();
    if (At == Texts.size())
      return;
    // `desc[UR4]` is the same for every access, and says nothing of the address.
    StringRef Place = Texts[At].rsplit('[').second.rtrim(']');
    E.Address = address(Place);
    if (has("E") && !Place.contains("UR"))
      E.AddressHigh = word(Place.split('+').first, 1);

    for (StringRef Text : ArrayRef(Texts).take_front(At)) {
      // `CAST` gives its outcome, and not the old value. Other predicates tell the address space.
      if (has("CAST") || (!isPredicate(Text) && Described.Kind != Kind::SpaceTest))
        append_range(E.Results, registers(Text, has("CAST") ? 1 : Width));
      else
        E.writeOpaque(registers(Text, 1), E.Address, hash_value(Modifiers));
    }
    ArrayRef<StringRef> Values = ArrayRef(Texts).drop_front(At + 1);
    if (Described.Kind == Kind::Cas && !Values.empty())
      E.Expected = words(Values.consume_front(), Width);
    if (!Values.empty())
      E.Data = words(Values.front(), Width);
  }

  size_t countDefs() const {
    if (Texts.empty() ||
        is_contained({"BAR", "WARPSYNC", "NANOSLEEP", "BREAK", "BSSY", "BSYNC"}, Name))
      return 0;
    if (Name == "VOTE" || Name == "VOTEU")
      return Texts.size() - 1;
    // Most instructions that begin with predicates have a register for a result too.
    size_t Leading = std::min<size_t>(find_if_not(Texts, isPredicate) - Texts.begin(), 2);
    if (Leading)
      return std::min(Leading + !(Name.ends_with("SETP") || Name.ends_with("SETP2") ||
                                  Name.ends_with("PLOP3") || Name == "FCHK"),
                      Texts.size());
    // Carries follow the result.
    size_t Count = 1;
    while (Count < 3 && Count + 1 < Texts.size() && isPredicate(Texts[Count]))
      ++Count;
    return Count;
  }

  void compute() {
    Defs = ArrayRef(Texts).take_front(countDefs());
    In = ArrayRef(Texts).drop_front(Defs.size());
    // The uniform datapath has the same instructions, with a letter in front.
    Name.consume_front("U");
    bool IsPair =
        is_contained({"DADD", "DMUL", "DFMA", "DSETP"}, Name) || has("64") ||
        ((Name.ends_with("SETP") || Name.ends_with("MNMX")) && (has("U64") || has("S64")));
    bool Widens = has("WIDE") || (Name == "CS2R" && !has("32")) ||
                  (is_contained({"F2F", "I2F"}, Name) && Modifiers.starts_with("F64")) ||
                  (Name == "F2I" && Modifiers.substr(1).starts_with("64"));
    Width = has("128") ? 4 : IsPair ? 2 : 1;
    if (!Defs.empty() && !In.empty() && !move() && !compare() && !logic() && !sum())
      apply();

    Regs Rest;
    for (StringRef Text : Defs)
      append_range(Rest, registers(Text, Widens ? 2 : Width));
    erase_if(Rest, [&](Reg R) { return E.writes(R); });
    if (!Rest.empty())
      E.writeOpaque(Rest, inputs(In), tag(), Name == "SHF" ? Action::Offset : Action::Opaque);
  }

  bool move() {
    // ptxas also sets a register to a constant by an add of halves: `HFMA2 R5, -RZ, RZ, 0, 0`.
    if (Name == "HFMA2" && In.size() == 4 && In[1] == "RZ" && In[2] == "0" && In[3] == "0") {
      write(Defs[0], Operand::constant(0));
      return true;
    }
    bool Copies = is_contained({"MOV", "R2UR", "LDC", "LDCU", "SHFL", "CS2R"}, Name) &&
                  !has("U8") && !has("S8") && !has("U16") && !has("S16");
    Copies |= Name == "FADD" && In.size() == 2 && In[1] == "-RZ";
    bool Selects = (Name == "SEL" || Name == "FSEL") && In.size() == 3;
    for (unsigned Part = 0; Part < (Name == "CS2R" && !has("32") ? 2 : Width); ++Part) {
      if (Copies)
        write(Defs.back(), word(In[0], Part), Part);
      else if (Selects)
        write(Defs[0], E.emit(Action::Select, {word(In[2]), word(In[0], Part), word(In[1], Part)}),
              Part);
    }
    // The vote of one thread is its own condition.
    bool Votes = (Name == "VOTE" || Name == "VOTEU") && !has("EQ");
    if (Votes)
      write(Defs.back(), word(In[0]));
    return Copies || Selects || Votes;
  }

  /// `ISETP.NE.AND P0, P1, R4, R5, P2` joins the comparison, and its opposite, with P2.
  bool compare() {
    if (!is_contained({"ISETP", "FSETP", "DSETP"}, Name) || Defs.size() != 2 || In.size() < 3)
      return false;
    std::string Relation = Modifiers.split('.').first.lower();
    // These pick an extreme; the second result tells of a NaN.
    bool Picks = Relation == "min" || Relation == "max";
    if (Picks)
      Relation = Relation == "min" ? "lt" : "gt";
    bool IsUpperHalf = has("EX") && In.size() > 3;
    Operand Result =
        E.compare(Relation, type(IsUpperHalf), words(In[0], Width), words(In[1], Width));
    // The last operand is the outcome for the lower halves. For an order, the upper ones decide.
    if (IsUpperHalf && (Relation == "eq" || Relation == "ne"))
      Result = E.emit(Relation == "eq" ? Action::And : Action::Or, {word(In[3]), Result});
    enum Action Join = has("OR") ? Action::Or : has("XOR") ? Action::Xor : Action::And;
    write(Defs[0], E.emit(Join, {word(In[2]), Result}));
    write(Defs[1], Picks ? Operand() : E.emit(Join, {word(In[2]), E.invert(Result)}));
    return true;
  }

  /// Any function of three inputs, given by its truth table.
  bool logic() {
    unsigned Table = 0;
    if ((Name != "LOP3" && Name != "PLOP3") || In.size() < 4 || In[3].getAsInteger(0, Table))
      return false;
    Operand Result = byTable(Table & 0xff, {word(In[0]), word(In[1]), word(In[2])});
    write(Name == "LOP3" ? Defs.back() : Defs[0], Result);
    if (Name == "LOP3" && Defs.size() == 2)
      write(Defs[0], E.compare("ne", Type::I32, Result, Operand()));
    return true;
  }

  /// The upper half of the table holds where the first input is set.
  Operand byTable(unsigned Table, ArrayRef<Operand> Inputs) {
    if (Inputs.empty())
      return Operand::constant(Table ? True : 0);
    unsigned Half = 1 << (Inputs.size() - 1), All = (1 << Half) - 1;
    unsigned IfSet = Table >> Half, IfClear = Table & All;
    Operand First = Inputs.consume_front();
    if (IfSet == IfClear || First == Operand::constant(0))
      return byTable(IfClear, Inputs);
    if (First == Operand::constant(True))
      return byTable(IfSet, Inputs);
    if (IfSet == (~IfClear & All))
      return E.emit(Action::Xor, {First, byTable(IfClear, Inputs)});
    if (IfSet == All)
      return E.emit(Action::Or, {First, byTable(IfClear, Inputs)});
    return E.emit(Action::Or, {E.emit(Action::And, {First, byTable(IfSet, Inputs)}),
                               E.emit(Action::And, {E.invert(First), byTable(IfClear, Inputs)})});
  }

  /// Integer sums and products, from which addresses are made.
  bool sum() {
    SmallVector<StringRef, 4> Numbers, Carries;
    for (StringRef Text : In)
      (isPredicate(Text) ? Carries : Numbers).push_back(Text);
    Operands Lower, Upper;
    if (is_contained({"IADD", "IADD3", "VIADD"}, Name) && !has("16x2")) {
      for (StringRef Text : Numbers) {
        Lower.push_back(word(Text));
        Upper.push_back(word(Text, 1));
      }
    } else if (Name == "IMAD" && Numbers.size() == 3 && !has("HI")) {
      Lower = {E.emit(Action::Product, {word(Numbers[0]), word(Numbers[1])}), word(Numbers[2])};
      Upper = {word(Numbers[2], 1)};
    } else if (Name == "LEA" && Numbers.size() >= 3) {
      Operands Shifted = {word(Numbers[0]), word(Numbers[2]), word(Numbers.back())};
      Lower = {has("HI") ? E.emit(Action::Offset, Shifted, tag())
                         : E.shiftLeft(Shifted.front(), Shifted.back()),
               word(Numbers[1])};
    } else if (Name == "SHF" && has("L") && !has("HI") && !has("W") && Numbers.size() == 3) {
      Lower = {E.shiftLeft(word(Numbers[0]), word(Numbers[1]))};
    } else {
      return false;
    }
    if (has("X"))
      for (StringRef Carry : Carries)
        Lower.push_back(E.emit(Action::Select, {word(Carry), Operand::constant(1), Operand()}));
    write(Defs[0], E.emit(Action::Sum, Lower));
    if (has("WIDE") || Width == 2) {
      Upper.push_back(E.emit(Action::Offset, Lower, tag()));
      write(Defs[0], E.emit(Action::Sum, Upper), 1);
    }
    return true;
  }

  /// The operations that a retry loop may stand for, and that are no sums.
  void apply() {
    auto Write = [&](Op Operation, ArrayRef<Operand> Left, ArrayRef<Operand> Right) {
      E.writeApplied(registers(Defs.back(), Width), Operation, type(false), Left, Right);
    };
    if (In.size() < 2)
      return;
    if (is_contained({"FADD", "DADD", "HADD2"}, Name) ||
        (Name == "HFMA2" && In.size() == 4 && In[1] == "1" && In[2] == "1"))
      Write(Op::Add, words(In[0], Width), words(In.back(), Width));
    else if (Name == "FFMA" || Name == "DFMA")
      Write(Op::Add, words(In.back(), Width),
            Operands(Width, E.emit(Action::Opaque, inputs(In.drop_back()), tag())));
    else if (Name.ends_with("MNMX") && In.size() >= 3 && In[2].ends_with("PT"))
      Write(In[2] == "PT" ? Op::Min : Op::Max, words(In[0], Width), words(In[1], Width));
    else if (Name == "PRMT")
      write(Defs[0], E.emit(Action::Insert, inputs(In), tag()));
  }

  Type type(bool IsUpperHalf) const {
    Element Sign = has("U32") || has("U64") ? Element::Unsigned : Element::Signed;
    return StringSwitch<Type>(Name)
        .StartsWith("F", Type::F32)
        .StartsWith("D", Type::F64)
        .StartsWith("H", Modifiers.contains("BF16") ? Type::V2BF16 : Type::V2F16)
        .Default(typeOf(Sign, Width == 2 || IsUpperHalf ? 64 : 32));
  }

  Operands inputs(ArrayRef<StringRef> Some) {
    Operands All;
    for (StringRef Text : Some)
      append_range(All, words(Text, Width));
    return All;
  }

  uint64_t tag() const { return hash_combine(Name, Modifiers); }

  const SassInstruction &I;
  StringRef Name, Modifiers;
  SmallVector<StringRef, 6> Texts;
  /// Of an arithmetic instruction: its results, its inputs, and how many registers each takes.
  ArrayRef<StringRef> Defs, In;
  unsigned Width = 1;
  Effects E;
};

} // namespace

Effects SassInstruction::effects() const { return Thread(*this).run(); }

} // namespace atomcheck
