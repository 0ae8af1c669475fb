// What a PTX instruction does for one thread. A register is one value, whatever its width.
#include "Reader/PtxInstruction.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace atomcheck {
namespace {

/// Variables and parameters count as registers too. LLVM's hash maps keep the highest keys for
/// themselves, so the hash loses a bit.
Reg registerNamed(StringRef Name) { return xxh3_64bits(Name) >> 1; }

class Thread {
public:
  explicit Thread(const PtxInstruction &I)
      : I(I), Opcode(I.opcode()), Modifiers(I.modifiers()), Texts(I.operands()),
        Ty(ptxType(Modifiers)) {}

  Effects run() {
    Inst Described = I.describe();
    if (!I.guard().empty())
      E.Guard = value(I.guard());
    if (Described.Kind == Kind::Branch || Texts.empty())
      return std::move(E);
    // A call, and a store to one of its parameters, write what their first operand names.
    bool NamesResult = Described.Kind == Kind::Call ? Texts[0].starts_with("(")
                       : Texts[0].starts_with("[")  ? Described.Kind == Kind::Other
                                                    : true;
    Regs Results;
    if (NamesResult)
      for (StringRef Name : PtxInstruction::partsOf(Texts[0]))
        Results.push_back(registerNamed(variable(Name)));
    if (Described.Access.Memory != Space::Unknown)
      access(Described.Kind, std::move(Results));
    else
      compute(Results, values(ArrayRef(Texts).drop_front(NamesResult)));
    return std::move(E);
  }

private:
  /// A parameter is followed as a whole: `[param0+4]` is `param0`.
  static StringRef variable(StringRef Text) { return Text.trim("[]").split('+').first; }

  Operand value(StringRef Text) {
    Text = Text.trim();
    if (Text.consume_front("!"))
      return E.invert(value(Text));
    if (int64_t Number = 0; !Text.rtrim('U').getAsInteger(0, Number) && isInt<33>(Number))
      return Operand::constant(Number);
    Operand Whole = Operand::reg(registerNamed(variable(Text)));
    return Text.contains('+') && !Text.ends_with("+0]")
               ? E.emit(Action::Opaque, Whole, xxh3_64bits(Text))
               : Whole;
  }

  Operands values(ArrayRef<StringRef> Some) {
    Operands All;
    for (StringRef Text : Some)
      for (StringRef Part : PtxInstruction::partsOf(Text))
        All.push_back(value(Part));
    return All;
  }

  void access(Kind K, Regs Results) {
    E.Results = std::move(Results);
    ArrayRef<StringRef> Rest =
        ArrayRef(Texts).drop_until([](StringRef Text) { return Text.starts_with("["); });
    if (Rest.empty())
      return;
    auto [Base, Offset] = Rest.consume_front().trim("[]").split('+');
    E.Address = E.emit(Action::Sum, {value(Base), Offset.empty() ? Operand() : value(Offset)});
    if (K == Kind::Cas && !Rest.empty())
      E.Expected = values(Rest.consume_front());
    E.Data = values(Rest.take_front());
  }

  void compute(ArrayRef<Reg> Results, ArrayRef<Operand> In) {
    if (std::optional<Operand> Result = Results.size() == 1 ? follow(In) : std::nullopt)
      E.write(Results[0], *Result);
    else
      E.writeOpaque(Results, In, xxh3_64bits(I.mnemonic()));
  }

  /// None if the operation is not one that is followed.
  std::optional<Operand> follow(ArrayRef<Operand> In) {
    bool IsFloat = info(Ty).isFloat(), IsLower = !is_contained(Modifiers, "hi");
    if (In.size() == 1) {
      bool Converts = Opcode == "cvt" && !I.mnemonic().contains("f");
      if (is_contained({"mov", "cvta", "ld", "st"}, Opcode) || Converts)
        return In[0];
      if (Opcode == "not")
        return E.invert(In[0]);
    } else if (In.size() == 2) {
      if (Opcode == "setp" && !Modifiers.empty())
        return E.compare(Modifiers[0], Ty, In[0], In[1]);
      if (Opcode == "and" || Opcode == "or" || Opcode == "xor")
        return E.emit(Opcode == "and"  ? Action::And
                      : Opcode == "or" ? Action::Or
                                       : Action::Xor,
                      In);
      if (Opcode == "shl")
        return E.shiftLeft(In[0], In[1]);
      if (Opcode == "mul" && !IsFloat && IsLower)
        return E.emit(Action::Product, In);
      if ((Opcode == "add" || Opcode == "sub") && !IsFloat)
        return E.emit(Action::Sum, {In[0], Opcode == "sub" ? E.negate(In[1]) : In[1]});
      if (std::optional<Op> Operation = ptxOp(Opcode))
        return E.emit(
            {.Action = Action::Apply, .Operation = *Operation, .Ty = Ty, .Inputs = Operands(In)});
    } else if (In.size() == 3) {
      if (Opcode == "selp")
        return E.emit(Action::Select, {In[2], In[0], In[1]});
      if (Opcode == "mad" && !IsFloat && IsLower)
        return E.emit(Action::Sum, {E.emit(Action::Product, In.take_front(2)), In[2]});
    }
    return std::nullopt;
  }

  const PtxInstruction &I;
  StringRef Opcode;
  SmallVector<StringRef, 6> Modifiers, Texts;
  Type Ty;
  Effects E;
};

} // namespace

Effects PtxInstruction::effects() const { return Thread(*this).run(); }

} // namespace atomcheck
