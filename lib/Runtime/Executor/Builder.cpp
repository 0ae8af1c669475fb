// The instruction sequences that more than one decoder needs.
#include "Runtime/Executor/Builder.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace atomcheck::runtime {

Builder::Builder(const Target &T, unsigned WaveSize) : T(T) {
  P.WaveSize = WaveSize;
  P.Registers.resize(FirstFreeReg);
  P.Registers[AllLanes] = ones(WaveSize);
  Constants[0] = Zero;
  for (unsigned I = 0; I < BufferCount; ++I)
    P.Regions.push_back({I == Arenas ? "" : "the test's data", Space::Global, I == Arenas});
  P.Regions.push_back({"", Space::Shared, true});
  at("");
}

Reg Builder::fresh() {
  P.Registers.push_back(0);
  return P.Registers.size() - 1;
}

Reg Builder::constant(Bits Value) {
  auto [Entry, IsNew] = Constants.try_emplace(Value, P.Registers.size());
  if (IsNew)
    P.Registers.push_back(Value);
  return Entry->second;
}

unsigned Builder::intern(StringRef Text) {
  auto [Entry, IsNew] = TextIndex.try_emplace(Text, P.Texts.size());
  if (IsNew)
    P.Texts.push_back(Text.str());
  return Entry->second;
}

void Builder::append(Instr I) {
  if (FlushesToZero && I.Does != Code::Access && (I.Ty.isF32() || I.From.isF32()))
    I.Flushes = Flush::Everywhere;
  P.Flushes = std::max(P.Flushes, I.Flushes);
  P.Instrs.push_back(I);
  P.Where.push_back(Current);
}

Reg Builder::emit(Instr I) {
  I.Dst = fresh();
  append(I);
  return I.Dst;
}

void Builder::copy(Reg To, Reg From) {
  append({.Does = Code::Copy, .Ty = unsignedOf(128), .Dst = To, .A = From});
}

Reg Builder::compare(unsigned Relations, Shape Ty, Reg A, Reg B) {
  return emit({.Does = Code::Compare, .Aux = uint8_t(Relations), .Ty = Ty, .A = A, .B = B});
}

Reg Builder::convert(Shape To, Shape From, Reg A) {
  if (From.Kind == Element::Unsigned && !To.isFloat() && To.Width >= From.Width)
    return A;
  return emit({.Does = Code::Convert, .Ty = To, .From = From, .A = A});
}

Reg Builder::arithmetic(FloatOp Does, Shape Ty, Reg A, Reg B, Reg C) {
  return emit({.Does = Code::Float, .Aux = uint8_t(Does), .Ty = Ty, .A = A, .B = B, .C = C});
}

Reg Builder::extreme(Op Which, Shape Ty, Reg A, Reg B) {
  return emit(Code::Select, Ty, compare(Which == Op::Min ? Less : Greater, Ty, A, B), A, B);
}

Reg Builder::pack(ArrayRef<Reg> Parts, unsigned Width) {
  Shape Whole = unsignedOf(Width * Parts.size());
  Reg Result = Parts[0];
  for (unsigned I = 1; I < Parts.size(); ++I)
    Result = emit(Code::Or, Whole, Result, emit(Code::Shl, Whole, Parts[I], constant(I * Width)));
  return Result;
}

Regs Builder::unpack(Reg Whole, unsigned Width, unsigned Count) {
  if (Count == 1)
    return {Whole};
  Regs Parts;
  for (unsigned I = 0; I < Count; ++I)
    Parts.push_back(emit(Code::Copy, unsignedOf(Width),
                         emit(Code::Shr, unsignedOf(128), Whole, constant(I * Width))));
  return Parts;
}

Reg Builder::access(Op Does, Shape Ty, Space Memory, Reg Address, Reg Operand, Reg Expected,
                    unsigned Align, NaNRule NaNs) {
  Flush Flushes = Flush::Nowhere;
  if (Ty.isF32() && (Does == Op::Add || Does == Op::Sub))
    // AMD's LDS follows the function's mode; NVIDIA's shared memory always keeps denormals.
    Flushes = T.isAMD() && FlushesToZero                 ? Flush::Everywhere
              : addFlushes(T) && Memory != Space::Shared ? Flush::InGlobal
                                                         : Flush::Nowhere;
  return emit({.Does = Code::Access,
               .Aux = uint8_t(Does),
               .Ty = isMove(Does) ? unsignedOf(8 * Ty.bytes()) : Ty,
               .Align = uint8_t(Align ? std::min(Align, 16U) : Ty.bytes()),
               .Memory = Memory,
               .Flushes = Flushes,
               .NaNs = NaNs,
               .A = Address,
               .B = Operand,
               .C = Expected});
}

Reg Builder::offset(Reg Address, uint64_t Bytes) {
  return Bytes ? emit(Code::Add, unsignedOf(64), Address, constant(Bytes)) : Address;
}

Reg Builder::wave(WaveOp Does, Shape Ty, Reg Value, Reg Lane, Reg Mask, Op Reduces) {
  P.UsesWaves |= Does != WaveOp::Rejoin;
  return emit({.Does = Code::Wave,
               .Aux = uint8_t(Does),
               .Ty = Ty,
               .Reduces = Reduces,
               .A = Value,
               .B = Lane,
               .C = Mask});
}

Regs Builder::shuffle(StringRef Mode, Reg Mask, Reg Value, Reg Lane, Reg Clamp) {
  auto Word = [&](Code Does, Reg A, Reg B) { return emit(Does, unsignedOf(32), A, B); };
  Reg Low5 = constant(31), Segment = Word(Code::And, Word(Code::Shr, Clamp, constant(8)), Low5);
  Reg Within = Word(Code::Xor, Segment, Low5), First = Word(Code::And, LaneId, Segment);
  Reg Bound = Word(Code::Or, First, Word(Code::And, Clamp, Within));
  Reg Source = Mode == "idx" ? Word(Code::Or, First, Word(Code::And, Lane, Within))
                             : Word(Mode == "up"     ? Code::Sub
                                    : Mode == "down" ? Code::Add
                                                     : Code::Xor,
                                    LaneId, Word(Code::And, Lane, Low5));
  Reg InRange = compare(Equal | (Mode == "up" ? Greater : Less), signedOf(32), Source, Bound);
  Source = emit(Code::Select, unsignedOf(32), InRange, Source, LaneId);
  return {wave(WaveOp::Read, unsignedOf(32), Value, Source, Mask), InRange};
}

Reg Builder::clock(unsigned Width) {
  if (!Ticks)
    Ticks = fresh();
  Reg Now = emit(Code::Copy, unsignedOf(Width), *Ticks);
  copy(*Ticks, offset(*Ticks, 1000));
  return Now;
}

Reg Builder::liesIn(Space Memory, Reg Address) {
  return emit({.Does = Code::Locate, .Ty = unsignedOf(1), .Memory = Memory, .A = Address});
}

unsigned Builder::label() {
  Labels.push_back(0);
  return Labels.size() - 1;
}

void Builder::bind(unsigned Label) { Labels[Label] = P.Instrs.size(); }

void Builder::jump(unsigned Label, std::optional<Reg> If) {
  append({.Does = If ? Code::JumpIf : Code::Jump, .Dst = Label, .A = If.value_or(Zero)});
}

void Builder::stop(Halt Reason, const Twine &Message) {
  append({.Does = Code::Stop,
          .Aux = uint8_t(Reason),
          .Dst = Reason == Halt::End ? 0 : intern(Message.str())});
}

unsigned Builder::addRegion(StringRef Name, Space Memory, bool Contended, uint64_t Size) {
  if (Size > Region::Origin || P.Regions.size() == Region::MaxCount) {
    unsupported("over 4096 objects, or one over 512 KiB: " + Name);
    Size = 0;
  }
  // Narrow atomics are widened to a word.
  P.Regions.push_back({Name.str(), Memory, Contended, std::vector<uint8_t>(alignTo(Size, 4))});
  return P.Regions.size() - 1;
}

Program Builder::finish() {
  for (Instr &I : P.Instrs)
    if (I.Does == Code::Jump || I.Does == Code::JumpIf)
      I.Dst = Labels[I.Dst];
  return std::move(P);
}

} // namespace atomcheck::runtime
