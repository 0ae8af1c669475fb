// Decodes the inline PTX that atomics are written in: libcu++, the half types, and users' own.
#include "Runtime/Executor/Builder.h"

#include "Reader/PtxInstruction.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace atomcheck::runtime {

std::optional<Reg> specialRegister(Builder &B, StringRef Name) {
  if (Name == "tid.x" || Name == "laneid")
    return Name == "laneid" ? LaneId : ThreadId;
  if (Name.starts_with("tid.") || Name.starts_with("ctaid.") || Name == "smid")
    return Zero;
  if (Name.starts_with("ntid.") || Name.starts_with("nctaid.") || Name == "warpsize")
    return B.constant(Name == "ntid.x" ? BlockThreads : Name == "warpsize" ? 32 : 1);
  if (Name == "clock" || Name == "clock64" || Name == "globaltimer")
    return B.clock(Name == "clock" ? 32 : 64);
  if (Name != "lanemask.lt" && Name != "lanemask_lt")
    return std::nullopt;
  Reg Own = B.emit(Code::Shl, unsignedOf(32), B.constant(1), LaneId);
  return B.emit(Code::Sub, unsignedOf(32), Own, B.constant(1));
}

namespace {

constexpr std::pair<StringLiteral, unsigned> Comparisons[] = {
    {"eq", Equal},   {"ne", Less | Greater},  {"lt", Less},       {"le", Less | Equal},
    {"gt", Greater}, {"ge", Greater | Equal}, {"nan", Unordered}, {"num", Less | Equal | Greater}};
constexpr std::pair<StringLiteral, FloatOp> FloatOps[] = {
    {"add", FloatOp::Add}, {"sub", FloatOp::Sub},       {"mul", FloatOp::Mul},
    {"fma", FloatOp::Fma}, {"min", FloatOp::MinNumber}, {"max", FloatOp::MaxNumber}};
constexpr std::pair<StringLiteral, Code> IntegerOps[] = {
    {"add", Code::Add}, {"sub", Code::Sub}, {"and", Code::And}, {"or", Code::Or},
    {"xor", Code::Xor}, {"shl", Code::Shl}, {"shr", Code::Shr}, {"prmt", Code::Permute}};
/// Words that change nothing in an interleaving. Any other must be understood.
constexpr StringLiteral Harmless[] = {"relaxed", "acquire", "release", "acq_rel",  "cta",  "gpu",
                                      "sys",     "cluster", "noftz",   "volatile", "weak", "mmio",
                                      "rn",      "cg",      "cv",      "ca",       "nc"};

std::optional<Shape> ptxShape(StringRef Word) {
  if (Word == "pred")
    return unsignedOf(1);
  std::string Name = Word.consume_back("x2") ? "v2" : "";
  if (!Word.starts_with("bf"))
    Name += Word.consume_front("b") ? "u" : Word.consume_front("s") ? "i" : "";
  return Shape::parse(Name + Word.str());
}

class Statement {
public:
  Statement(Builder &B, StringMap<Reg> &Names, const PtxInstruction &I)
      : B(B), Names(Names), Name(I.opcode()), Words(I.modifiers()), Operands(I.operands()),
        Understood(I.guard().empty()) {
    erase_if(Words, [&](StringRef Word) {
      std::optional<Shape> Ty = ptxShape(Word);
      if (Ty)
        Types.push_back(*Ty);
      return Ty || is_contained(Harmless, Word);
    });
  }

  /// False if any part of the statement is not understood.
  bool decode() {
    if (Name == "fence" || Name == "membar" || Name == "nanosleep")
      return true;
    if (Types.empty())
      return false;
    SaveAndRestore Mode(B.FlushesToZero, take("ftz"));
    std::optional<Reg> Result =
        is_contained({"atom", "red", "ld", "st"}, Name) ? access() : compute(Types.back());
    if (Result && Name != "red" && Name != "st")
      write(*Result);
    return Result && Understood && Words.empty();
  }

private:
  bool take(StringRef Word) {
    size_t Before = Words.size();
    erase(Words, Word);
    return Words.size() != Before;
  }

  Reg lookup(StringRef Text) {
    Text = Text.trim();
    if (auto Known = Names.find(Text); Known != Names.end())
      return Known->second;
    if (Text.starts_with("%"))
      if (std::optional<Reg> Special = specialRegister(B, Text.drop_front()))
        return *Special;
    bool Negative = Text.consume_front("-");
    bool IsFloat = Text.consume_front_insensitive("0f") || Text.consume_front_insensitive("0d");
    uint64_t Number = 0;
    Understood &= !Text.rtrim('U').getAsInteger(IsFloat ? 16 : 0, Number);
    return B.constant((Negative ? -Number : Number) & ones(Types.back().bytes() * 8));
  }

  SmallVector<StringRef, 4> parts(unsigned N) {
    Understood &= N < Operands.size();
    return PtxInstruction::partsOf(N < Operands.size() && Operands[N] != "{}" ? Operands[N] : "0");
  }

  /// A list in braces is packed into the width of the instruction.
  Reg read(unsigned N) {
    Regs Parts;
    for (StringRef Part : parts(N))
      Parts.push_back(lookup(Part));
    return B.pack(Parts, Types.back().bytes() * 8 / Parts.size());
  }

  void write(Reg Value) {
    SmallVector<StringRef, 4> Parts = parts(0);
    for (auto [Part, From] :
         zip(Parts, B.unpack(Value, Types.back().bytes() * 8 / Parts.size(), Parts.size())))
      if (auto Known = Names.find(Part.trim()); Known != Names.end())
        B.copy(Known->second, From);
      else
        Understood &= Part.trim() == "_";
  }

  std::optional<Reg> access() {
    Shape &Ty = Types.back();
    Ty.Lanes *= take("v2") ? 2 : take("v4") ? 4 : take("v8") ? 8 : 1;
    std::optional<Op> Does = Name == "ld" ? Op::Load : Name == "st" ? Op::Store : Op::Unknown;
    Space Memory = Space::Generic;
    erase_if(Words, [&](StringRef Word) {
      Memory = ptxSpace(Word).value_or(Memory);
      Does = ptxOp(Word) ? ptxOp(Word) : Does;
      return ptxSpace(Word) || ptxOp(Word);
    });
    unsigned At = Name == "atom" || Name == "ld";
    if (!Ty.valid() || !isDefined(*Does, Ty) || At >= Operands.size())
      return std::nullopt;
    auto [Base, Offset] = Operands[At].trim("[]").split('+');
    Reg Address = lookup(Base);
    if (uint64_t Bytes = 0; !Offset.empty()) {
      Understood &= !Offset.trim().getAsInteger(0, Bytes);
      Address = B.offset(Address, Bytes);
    }
    bool Swaps = *Does == Op::Cas;
    // A register may be wider than the access.
    auto Operand = [&](unsigned N) {
      return B.emit(Code::Copy, unsignedOf(8 * Ty.bytes()), read(N));
    };
    Reg Value = *Does == Op::Load ? Zero : Operand(At + 1 + Swaps);
    Reg Old = B.access(*Does, Ty, Memory, Address, Value, Swaps ? Operand(At + 1) : Zero);
    // A narrow load fills a register of 16 bits or more, whose width only the IR knows.
    Understood &= Name != "ld" || Ty.Kind != Element::Signed || Ty.Width >= 32;
    return Old;
  }

  std::optional<Reg> compute(Shape Ty) {
    if (Name == "mov" || Name == "activemask")
      return Name == "mov" ? read(1) : B.wave(WaveOp::Ballot, Ty, B.constant(1));
    if (Name == "cvt" && Types.size() == 2 && Types[0].Lanes == 1)
      return B.convert(Types[0], Ty, read(1));
    if (Name == "selp") {
      Reg Yes = read(1), No = read(2);
      return B.emit(Code::Select, unsignedOf(128), read(3), Yes, No);
    }
    Regs Sources[3];
    for (unsigned N = 0; N < 3; ++N)
      Sources[N] = B.unpack(N + 1 < Operands.size() ? read(N + 1) : Zero, Ty.Width, Ty.Lanes);
    bool NaNWins = take("NaN");
    Regs Lanes;
    for (auto [X, Y, Z] : zip(Sources[0], Sources[1], Sources[2]))
      if (std::optional<Reg> Lane = computeLane(Ty.component(), NaNWins, X, Y, Z))
        Lanes.push_back(*Lane);
    return Lanes.size() == Ty.Lanes ? std::optional(B.pack(Lanes, Ty.Width)) : std::nullopt;
  }

  std::optional<Reg> computeLane(Shape Ty, bool NaNWins, Reg X, Reg Y, Reg Z) {
    if (Name == "setp")
      for (auto [Word, Relations] : Comparisons)
        if (bool OrUnordered = take(Word.str() + "u"); OrUnordered || take(Word))
          return B.compare(Relations | (OrUnordered ? Unordered : 0), Ty, X, Y);
    if (!Ty.isFloat()) {
      for (auto [Word, Does] : IntegerOps)
        if (Word == Name)
          return B.emit(Does, Ty, X, Y, Z);
      return std::nullopt;
    }
    if (Name == "neg")
      return B.emit(Code::Xor, unsignedOf(Ty.Width), X, B.constant(Ty.signBit()));
    for (auto [Word, Does] : FloatOps)
      if (Word == Name)
        return B.arithmetic(!NaNWins        ? Does
                            : Name == "min" ? FloatOp::Minimum
                                            : FloatOp::Maximum,
                            Ty, X, Y, Z);
    return std::nullopt;
  }

  Builder &B;
  StringMap<Reg> &Names;
  StringRef Name;
  SmallVector<StringRef> Words, Operands;
  SmallVector<Shape, 2> Types;
  bool Understood;
};

} // namespace

void decodePtx(Builder &B, StringRef Text, ArrayRef<Reg> Operands) {
  StringMap<Reg> Names;
  for (auto [I, Operand] : enumerate(Operands))
    Names["$" + utostr(I)] = Operand;
  for (StringRef Line : split(Text, ';')) {
    Line = Line.ltrim("{} \t\n").rtrim();
    if (Line.consume_front(".reg")) {
      for (StringRef Name : split(getToken(Line).second, ','))
        Names[Name.trim()] = B.fresh();
      continue;
    }
    if (Line.empty())
      continue;
    // What was decoded of a statement that is not understood must never run.
    unsigned Begin = B.label(), Body = B.label(), End = B.label();
    B.jump(Begin);
    B.bind(Body);
    bool Known = isAlpha(Line.front()) && Statement(B, Names, PtxInstruction(Line)).decode();
    B.jump(End);
    B.bind(Begin);
    if (Known)
      B.jump(Body);
    else
      B.unsupported("the inline PTX " + getToken(Line).first);
    B.bind(End);
  }
}

} // namespace atomcheck::runtime
