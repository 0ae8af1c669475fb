// What an AMD instruction does for one lane, as if that lane were the whole wave.
#include "Reader/AmdInstruction.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"

using namespace llvm;

namespace atomcheck {
namespace {

Type typeInName(StringRef Name) {
  static constexpr std::pair<StringLiteral, Type> Suffixes[] = {
      {"_f64", Type::F64}, {"_f32", Type::F32}, {"_f16", Type::F16}, {"_u64", Type::U64},
      {"_i64", Type::I64}, {"_b64", Type::I64}, {"_u32", Type::U32}, {"_i32", Type::I32},
      {"_b32", Type::I32}, {"_u16", Type::U16}, {"_i16", Type::I16}};
  for (auto [Suffix, Ty] : Suffixes)
    if (Name.contains(Suffix))
      return Name.starts_with("pk_") ? (Ty == Type::F16 ? Type::V2F16 : Type::V2F32) : Ty;
  return Type::Unknown;
}

/// An input of an arithmetic instruction.
struct Source {
  Operands Parts;
  /// As `SISrcMods` in LLVM's SIDefines.h.
  enum : unsigned { Negated = 1, Absolute = 2, UpperHalf = 4 };
  unsigned Modifiers = 0;
};

class Lane {
public:
  explicit Lane(const AmdInstruction &I)
      : I(I), T(*I.Tables), Desc(I.desc()), OpcodeName(T.Opcodes->getName(I.Code.getOpcode())),
        Exec(Operand::reg(T.Exec)), Vcc(Operand::reg(T.Vcc)), Scc(Operand::reg(T.Scc)) {}

  Effects run() {
    Inst Described = I.describe();
    readOperands();
    if (Described.Kind == Kind::Branch) {
      if (Described.Conditional)
        branch();
    } else if (Described.Kind == Kind::Call) {
      call();
    } else if (Described.Access.Operation != Op::Unknown && Described.Kind != Kind::Fence) {
      access(Described.Kind);
    } else if (OpcodeName.starts_with("V_DUAL_")) {
      dual();
    } else {
      single();
    }
    return std::move(E);
  }

private:
  void readOperands() {
    // In these, an operand of a special type is a constant. Elsewhere it modifies the next one.
    bool HasLiteral =
        OpcodeName.contains("_e32") || OpcodeName.contains("AK_") || OpcodeName.contains("MK_");
    unsigned Modifiers = 0;
    size_t Count = std::min<size_t>(Desc.getNumOperands(), I.Code.getNumOperands());
    for (auto [Index, Info] : enumerate(Desc.operands().take_front(Count))) {
      const MCOperand &O = I.Code.getOperand(Index);
      int64_t Number = I.immediate(Index).value_or(0);
      Regs Parts = O.isReg() ? T.partsOf(O.getReg()) : Regs();
      // Half a register cannot be followed, and a write of it keeps the other half.
      bool IsHalf = O.isReg() && !Parts.empty() && Parts[0] != O.getReg() &&
                    range_size(T.Registers->regunits(O.getReg())) == 1;
      IsPlain &= !IsHalf;
      if (IsHalf && Index < Desc.getNumDefs())
        Kept.push_back(Operand::reg(Parts[0]));
      bool IsSpecial = Info.RegClass < 0 && Info.OperandType >= MCOI::OPERAND_FIRST_TARGET;
      if (Index < Desc.getNumDefs()) {
        Defs.push_back(Parts);
      } else if (IsSpecial && !HasLiteral) {
        Modifiers = Number;
      } else if (Info.RegClass < 0 && !IsSpecial) {
        Options.push_back(Number);
      } else {
        Source &S = Sources.emplace_back(Source{{}, std::exchange(Modifiers, 0)});
        for (Reg R : Parts)
          S.Parts.push_back(Operand::reg(R));
        if (Parts.empty())
          S.Parts = {Operand::constant(Number)};
      }
    }
    IsPlain &= !OpcodeName.contains("_sdwa") && !OpcodeName.contains("_dpp");
  }

  void branch() {
    StringRef Test = I.mnemonic().rsplit('_').second;
    Operand Flag = Test.starts_with("exec") ? Exec : Test.starts_with("vcc") ? Vcc : Scc;
    E.Guard = Test.ends_with("nz") || Test == "scc1" ? Flag : E.invert(Flag);
  }

  /// For a function that is not at hand. Arguments and results are in the first vector registers.
  void call() {
    E.Guard = Exec;
    Regs Passed;
    Operands Arguments;
    for (Reg R = T.FirstVector; R < T.FirstVector + 8; ++R) {
      Passed.push_back(R);
      Arguments.push_back(Operand::reg(R));
    }
    E.writeOpaque(Passed, Arguments, I.Code.getOpcode());
  }

  void access(Kind K) {
    StringRef Name = I.mnemonic();
    if (!Name.starts_with("s_"))
      E.Guard = Exec;
    if (!Defs.empty())
      E.Results = Defs[0];
    bool IsLds = Name.starts_with("ds_");
    bool DataFirst = !IsLds && !Name.starts_with("global") && !Name.starts_with("flat");
    size_t DataAt = DataFirst ? 0 : 1;
    // GFX11 renamed the LDS instruction and swapped its operands.
    bool ExpectedFirst = Name.starts_with("ds_cmpst_");
    Operands Address = {Operand::constant(Options.empty() ? 0 : Options[0])};
    for (auto [Index, S] : enumerate(Sources)) {
      ArrayRef<Operand> Parts = S.Parts;
      if (K == Kind::Load || (IsLds ? Index == 0 : Index != DataAt)) {
        // A buffer's descriptor is left out, so that the stack has one address by any instruction.
        Address.push_back(Parts.size() == 4 ? Operand() : Parts[0]);
      } else if (K == Kind::Cas && IsLds) {
        ((Index == 1) == ExpectedFirst ? E.Expected : E.Data) = S.Parts;
      } else if (K == Kind::Cas) {
        E.Data.assign(Parts.take_front(Parts.size() / 2));
        E.Expected.assign(Parts.drop_front(Parts.size() / 2));
      } else {
        append_range(E.Data, Parts);
      }
    }
    E.Address = E.emit(Action::Sum, Address);
    if (K == Kind::Cas && E.Results.size() > E.Data.size())
      E.Results.truncate(E.Data.size());
  }

  /// Two operations at once. The opcode is such as `V_DUAL_MOV_B32_e32_X_ADD_F32_e32_gfx11`.
  void dual() {
    E.Guard = Exec;
    std::string Both = OpcodeName.drop_front(strlen("V_DUAL_")).lower();
    auto [First, Second] = StringRef(Both).split("_x_");
    IsPlain &= First.ends_with("_e32");
    size_t Count = First.starts_with("mov")                            ? 1
                   : First.starts_with("fma") || First.contains("acc") ? 3
                                                                       : 2;
    Count = std::min(Count, Sources.size());
    for (auto [Name, Result, Inputs] :
         zip(std::array{First, Second}, Defs,
             std::array{ArrayRef(Sources).take_front(Count), ArrayRef(Sources).drop_front(Count)}))
      if (Name = Name.split("_e32").first; !IsPlain || !compute(Name, Result, Inputs))
        E.writeOpaque(Result, flatten(Inputs), hash_value(Name));
  }

  void single() {
    StringRef Name = I.mnemonic().split('_').second;
    Name.consume_back("_e32");
    Name.consume_back("_e64");
    bool IsVector = I.mnemonic().starts_with("v_");
    // In these, the 16-bit constant is no option, and the result may be an input.
    if (Name.split('_').first.ends_with("k") && !IsVector && !Options.empty())
      Sources.push_back({{Operand::constant(Name.contains("_u32") ? uint16_t(Options[0])
                                                                  : int16_t(Options[0]))}});
    else if (!Name.starts_with("pk_"))
      IsPlain &= all_of(Options, [](int64_t Option) { return Option == 0; });

    if (Name.starts_with("cmp") && Sources.size() >= 2)
      return compare(Name, IsVector);
    if (IsVector && readsImplicitly(T.Exec))
      E.Guard = Exec;
    if (!IsPlain || Defs.empty() || Defs[0].empty() || !compute(Name, Defs[0], Sources))
      if (!Defs.empty())
        E.writeOpaque(Defs[0], allInputs(), tag());

    // Carries, and whatever else has no value yet.
    Regs Rest;
    for (const Regs &Def : drop_begin(Defs, std::min<size_t>(Defs.size(), 1)))
      append_range(Rest, Def);
    for (MCPhysReg R : Desc.implicit_defs())
      append_range(Rest, T.partsOf(R));
    erase_if(Rest, [&](Reg R) { return E.writes(R); });
    if (!Rest.empty())
      E.writeOpaque(Rest, allInputs(), ~tag());
  }

  /// `Name` is such as `cmp_eq_u32`. A vector comparison gives false for a lane that is off.
  void compare(StringRef Name, bool IsVector) {
    Type Ty = typeInName(Name);
    unsigned Width = info(Ty).bits() == 64 ? 2 : 1;
    Operand Result = IsPlain ? E.compare(Name.split('_').second.split('_').first, Ty,
                                         value(Sources[0], Width), value(Sources[1], Width))
                             : E.emit(Action::Opaque, allInputs(), tag());
    if (IsVector)
      Result = E.emit(Action::And, {Exec, Result});
    for (const Regs &Def : Defs)
      for (Reg R : Def)
        E.write(R, Result);
    for (MCPhysReg Implicit : Desc.implicit_defs())
      for (Reg R : T.partsOf(Implicit))
        E.write(R, Result);
  }

  /// Returns false if the operation is none that is followed.
  bool compute(StringRef Name, ArrayRef<Reg> Result, ArrayRef<Source> In) {
    return !In.empty() && !Result.empty() &&
           (move(Name, Result, In) || logic(Name, Result, In) ||
            (info(typeInName(Name)).isFloat() || Name.starts_with("min") || Name.starts_with("max")
                 ? apply(Name, Result, In)
                 : sum(Name, Result, In)));
  }

  bool move(StringRef Name, ArrayRef<Reg> Result, ArrayRef<Source> In) {
    StringRef Word = Name.split('_').first;
    auto Part = [&](size_t Input, size_t Index) { return value(In[Input], Result.size())[Index]; };
    std::optional<uint64_t> LaneNumber;
    if (In.size() > 1 && In[1].Parts[0].isConstant())
      LaneNumber = In[1].Parts[0].Value;

    for (auto [Index, R] : enumerate(Result)) {
      if (Word == "readlane" && LaneNumber)
        E.write(R, E.emit(Action::ReadLane, Part(0, 0), *LaneNumber));
      else if (Word == "writelane" && LaneNumber)
        E.write(R, E.emit(Action::WriteLane, {Operand::reg(R), Part(0, 0)}, *LaneNumber));
      else if (is_contained({"mov", "movk", "accvgpr", "readfirstlane", "readlane"}, Word))
        E.write(R, Part(0, Index));
      else if (Name == "pk_mov_b32" && Index < In.size())
        E.write(R, In[Index].Modifiers & Source::UpperHalf ? In[Index].Parts.back()
                                                           : In[Index].Parts.front());
      else if (Word == "cselect" && In.size() == 2)
        E.write(R, E.emit(Action::Select, {Scc, Part(0, Index), Part(1, Index)}));
      else if (Word == "cndmask" && In.size() >= 2)
        E.write(R, E.emit(Action::Select, {maskInput(In), Part(1, 0), Part(0, 0)}));
      else
        return false;
    }
    return true;
  }

  bool logic(StringRef Name, ArrayRef<Reg> Result, ArrayRef<Source> In) {
    struct Row {
      StringLiteral Name;
      enum Action Action;
      /// Which input is inverted first, if one is.
      int Inverted = -1;
    };
    static constexpr Row Rows[] = {
        {"and", Action::And},       {"andn1", Action::And, 0},    {"and_not0", Action::And, 0},
        {"andn2", Action::And, 1},  {"and_not1", Action::And, 1}, {"or", Action::Or},
        {"orn1", Action::Or, 0},    {"or_not0", Action::Or, 0},   {"orn2", Action::Or, 1},
        {"or_not1", Action::Or, 1}, {"xor", Action::Xor},         {"xnor", Action::Xor, 1},
        {"not", Action::Xor}};
    StringRef Word = Name.rsplit('_').first;
    bool SavesExec = Word.consume_back("_saveexec");
    const Row *Found = find_if(Rows, [&](const Row &R) { return R.Name == Word; });
    if (Found == std::end(Rows))
      return false;

    for (auto [Index, R] : enumerate(Result)) {
      std::array Inputs = {value(In[0], Result.size())[Index],
                           SavesExec       ? Exec
                           : In.size() > 1 ? value(In[1], Result.size())[Index]
                                           : Operand::constant(True)};
      if (Found->Inverted >= 0)
        Inputs[Found->Inverted] = E.invert(Inputs[Found->Inverted]);
      Operand Value = E.emit(Found->Action, Inputs);
      E.write(R, SavesExec ? Exec : Value);
      // The lower half of a mask stands for all of it.
      if (Index == 0 && SavesExec)
        E.write(T.Exec, Value);
      if (Index == 0 && Desc.hasImplicitDefOfPhysReg(T.Scc))
        E.write(T.Scc, E.compare("ne", Type::I32, Value, Operand::constant(0)));
    }
    return true;
  }

  /// Integer sums and products, from which addresses are made.
  bool sum(StringRef Name, ArrayRef<Reg> Result, ArrayRef<Source> In) {
    if (In.size() < 2 || Name.ends_with("16"))
      return false;
    StringRef Word = Name.split('_').first;
    Operand A = In[0].Parts[0], B = In[1].Parts[0], C = In.back().Parts[0];
    bool Subtracts = Word.starts_with("sub");
    if (Word.ends_with("rev"))
      std::swap(A, B);

    Operands Addends;
    if (Name.starts_with("add_lshl"))
      Addends = {E.shiftLeft(E.emit(Action::Sum, {A, B}), C)};
    else if (Name.starts_with("lshl_add"))
      Addends = {E.shiftLeft(A, B), C};
    else if (Word.size() == 5 && Word.starts_with("lshl") && isDigit(Word.back()))
      Addends = {E.shiftLeft(A, Operand::constant(Word.back() - '0')), B};
    else if (Name.starts_with("lshl_b") || Word == "lshlrev")
      Addends = {E.shiftLeft(A, B)};
    else if (Word == "mad" || (Word.starts_with("mul") && !Name.contains("_hi")))
      Addends = {E.emit(Action::Product, {A, B}), Word == "mad" ? C : Operand()};
    else if (Word == "add3")
      Addends = {A, B, C};
    else if (Subtracts || is_contained({"add", "addc", "addk"}, Word))
      Addends = {A, Subtracts ? E.negate(B) : B};
    else
      return false;

    if (Word == "addc" || Word.starts_with("subb") || Name.contains("_ci_")) {
      Operand Carry = I.mnemonic().starts_with("s_") ? Scc : maskInput(In);
      Addends.push_back(E.emit(
          Action::Select, {Carry, Operand::constant(Subtracts ? -1 : 1), Operand::constant(0)}));
    }
    E.write(Result[0], E.emit(Action::Sum, Addends));
    if (Result.size() > 1)
      E.write(Result[1], upperSum(Name, In));
    return true;
  }

  Operand upperSum(StringRef Name, ArrayRef<Source> In) {
    bool IsPlainAdd = Name.starts_with("add_") ||
                      (Name.starts_with("lshl_add") && In[1].Parts[0] == Operand::constant(0));
    if (!IsPlainAdd)
      return E.emit(Action::Opaque, allInputs(), tag());
    Operand Carry = E.emit(Action::Offset, {In[0].Parts[0], In.back().Parts[0]});
    return E.emit(Action::Sum, {value(In[0], 2)[1], value(In.back(), 2)[1], Carry});
  }

  /// The operations that a retry loop may stand for, and that are no sums.
  bool apply(StringRef Name, ArrayRef<Reg> Result, ArrayRef<Source> In) {
    Type Ty = typeInName(Name);
    Name.consume_front("pk_");
    StringRef Word = Name.split('_').first;
    Op Operation = Word == "subrev" ? Op::Sub : parse<Op>(Word).value_or(Op::Unknown);
    if (Word == "fma" || Word == "fmac") {
      Operands Product(Result.size(), E.emit(Action::Opaque, flatten(In.drop_back()), tag()));
      E.writeApplied(Result, Op::Add, Ty, value(In.back(), Result.size()), Product);
      return true;
    }
    if (Operation == Op::Unknown || In.size() != 2)
      return false;
    Operands Left = value(In[0], Result.size()), Right = value(In[1], Result.size());
    if (Word == "subrev")
      std::swap(Left, Right);
    // The maximum of a number and itself only quiets a NaN.
    if (Operation == Op::Max && Left == Right)
      for (auto [R, Part] : zip(Result, Left))
        E.write(R, Part);
    else
      E.writeApplied(Result, Operation, Ty, Left, Right);
    return true;
  }

  /// The long encoding names the mask, and the short one takes VCC.
  Operand maskInput(ArrayRef<Source> In) const { return In.size() > 2 ? In[2].Parts[0] : Vcc; }

  Operands value(const Source &S, size_t Width) {
    Operands Parts = S.Parts;
    bool IsNegative = Parts[0].isConstant() && int32_t(Parts[0].Value) < 0;
    // A register such as `src_shared_base` is wide, though LLVM gives it one part.
    if (Parts.size() < Width && !Parts[0].isConstant())
      Parts.resize(Width, E.emit(Action::Opaque, Parts[0]));
    Parts.resize(Width, Operand::constant(IsNegative ? True : 0));
    if (unsigned Sign = S.Modifiers & (Source::Negated | Source::Absolute))
      for (Operand &Part : Parts)
        Part = E.emit(Action::Opaque, Part, Sign);
    return Parts;
  }

  Operands flatten(ArrayRef<Source> In) const {
    Operands All;
    for (const Source &S : In) {
      append_range(All, S.Parts);
      if (S.Modifiers)
        All.push_back(Operand::constant(S.Modifiers));
    }
    return All;
  }

  Operands allInputs() const {
    Operands All = flatten(Sources);
    append_range(All, Kept);
    for (Operand Flag : {Vcc, Scc})
      if (readsImplicitly(Flag.Value))
        All.push_back(Flag);
    return All;
  }

  bool readsImplicitly(Reg R) const {
    return any_of(Desc.implicit_uses(),
                  [&](MCPhysReg U) { return T.Registers->regsOverlap(U, R); });
  }

  uint64_t tag() const { return hash_combine(I.mnemonic(), hash_combine_range(Options)); }

  const AmdInstruction &I;
  const AmdTables &T;
  const MCInstrDesc &Desc;
  StringRef OpcodeName;
  const Operand Exec, Vcc, Scc;

  SmallVector<Regs, 2> Defs;
  SmallVector<Source, 4> Sources;
  /// The registers that are written only in part.
  Operands Kept;
  /// The operands that are neither: an offset, cache bits, a clamp.
  SmallVector<int64_t, 4> Options;
  /// No option or encoding changes what the mnemonic says.
  bool IsPlain = true;
  Effects E;
};

} // namespace

Effects AmdInstruction::effects() const { return Lane(*this).run(); }

} // namespace atomcheck
