// Decodes arithmetic, comparisons, casts, and the parts of vectors and aggregates.
#include "Runtime/Executor/Decoder.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace atomcheck::runtime {
namespace {

struct IntegerRow {
  unsigned Opcode;
  Code Does;
  bool Signed = false;
};
constexpr IntegerRow IntegerOps[] = {
    {Instruction::Add, Code::Add},        {Instruction::Sub, Code::Sub},
    {Instruction::Mul, Code::Mul},        {Instruction::UDiv, Code::Div},
    {Instruction::SDiv, Code::Div, true}, {Instruction::URem, Code::Rem},
    {Instruction::SRem, Code::Rem, true}, {Instruction::And, Code::And},
    {Instruction::Or, Code::Or},          {Instruction::Xor, Code::Xor},
    {Instruction::Shl, Code::Shl},        {Instruction::LShr, Code::Shr},
    {Instruction::AShr, Code::Shr, true}, {Instruction::Freeze, Code::Copy}};

constexpr std::pair<unsigned, FloatOp> FloatOps[] = {{Instruction::FAdd, FloatOp::Add},
                                                     {Instruction::FSub, FloatOp::Sub},
                                                     {Instruction::FMul, FloatOp::Mul},
                                                     {Instruction::FDiv, FloatOp::Div}};

unsigned relations(const CmpInst &I) {
  CmpInst::Predicate P = I.getPredicate();
  if (I.isFPPredicate())
    return P;
  if (I.isEquality())
    return P == CmpInst::ICMP_EQ ? Equal : Less | Greater;
  return (ICmpInst::isLT(P) || ICmpInst::isLE(P) ? Less : Greater) |
         (I.isTrueWhenEqual() ? Equal : 0);
}

} // namespace

Regs Decoder::perLane(Instruction &I, function_ref<Reg(Reg, Reg, Reg)> Emit) {
  unsigned Count = isa<CallInst>(I) ? cast<CallInst>(I).arg_size() : I.getNumOperands();
  Regs Operands[3];
  for (unsigned N = 0; N < 3; ++N)
    Operands[N] = N < Count ? get(I.getOperand(N)) : Regs{Zero};
  Regs All;
  for (size_t Lane = 0, Lanes = leaves(I.getType()).size(); Lane < Lanes; ++Lane) {
    // A scalar, such as the condition of a select, serves every lane.
    auto Of = [&](const Regs &R) { return R[Lane % R.size()]; };
    All.push_back(Emit(Of(Operands[0]), Of(Operands[1]), Of(Operands[2])));
  }
  return All;
}

Regs Decoder::decodeElement(Instruction &I) {
  Regs Whole = get(I.getOperand(0));
  if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I)) {
    append_range(Whole, get(I.getOperand(1)));
    return map_to_vector<2>(Shuffle->getShuffleMask(),
                            [&](int Lane) -> Reg { return Lane < 0 ? Zero : Whole[Lane]; });
  }
  if (isa<ExtractValueInst, InsertValueInst>(I)) {
    auto *Extract = dyn_cast<ExtractValueInst>(&I);
    llvm::Type *Ty = I.getOperand(0)->getType();
    size_t First = 0;
    for (unsigned Index : Extract ? Extract->getIndices() : cast<InsertValueInst>(I).getIndices()) {
      for (unsigned Before = 0; Before < Index; ++Before)
        First += leaves(ExtractValueInst::getIndexedType(Ty, Before)).size();
      Ty = ExtractValueInst::getIndexedType(Ty, Index);
    }
    if (Extract)
      return Regs(ArrayRef(Whole).slice(First, leaves(Ty).size()));
    copy(get(I.getOperand(1)), Whole.begin() + First);
    return Whole;
  }
  bool Inserts = isa<InsertElementInst>(I);
  Reg Index = scalar(I.getOperand(Inserts ? 2 : 1)), Picked = Zero;
  for (auto [Lane, Old] : enumerate(Whole)) {
    Reg Here = B.compare(Equal, unsignedOf(64), Index, B.constant(Lane));
    if (Inserts)
      Old = B.emit(Code::Select, unsignedOf(128), Here, scalar(I.getOperand(1)), Old);
    else
      Picked = B.emit(Code::Select, unsignedOf(128), Here, Old, Picked);
  }
  return Inserts ? Whole : Regs{Picked};
}

Regs Decoder::decodeInstruction(Instruction &I) {
  if (!isModelled(I.getType()) ||
      any_of(I.operand_values(), [&](Value *V) { return !isModelled(V->getType()); }))
    return unsupported(I.getType(), "scalars this wide");
  if (auto *Call = dyn_cast<CallInst>(&I))
    return decodeCall(*Call);
  if (I.mayReadOrWriteMemory() || isa<AllocaInst, GetElementPtrInst>(I))
    return decodeMemory(I);
  if (isa<ExtractValueInst, InsertValueInst, ExtractElementInst, InsertElementInst,
          ShuffleVectorInst>(I))
    return decodeElement(I);

  unsigned Opcode = I.getOpcode();
  Shape To = shape(&I), From = shape(I.getOperand(0));
  for (const IntegerRow &Row : IntegerOps)
    if (Row.Opcode == Opcode)
      return perLane(I, [&](Reg X, Reg Y, Reg) {
        return B.emit(Row.Does, Row.Signed ? signedOf(To.Width) : To, X, Y);
      });
  for (auto [Known, Does] : FloatOps)
    if (Known == Opcode)
      return perLane(I, [&](Reg X, Reg Y, Reg) { return B.arithmetic(Does, To, X, Y); });
  if (auto *Compare = dyn_cast<CmpInst>(&I))
    return perLane(I, [&](Reg X, Reg Y, Reg) {
      return B.compare(relations(*Compare), Compare->isSigned() ? signedOf(From.Width) : From, X,
                       Y);
    });
  if (Opcode == Instruction::Select)
    return perLane(
        I, [&](Reg X, Reg Y, Reg Z) { return B.emit(Code::Select, unsignedOf(128), X, Y, Z); });
  if (Opcode == Instruction::FNeg)
    return perLane(I, [&](Reg X, Reg, Reg) {
      return B.emit(Code::Xor, unsignedOf(To.Width), X, B.constant(To.signBit()));
    });
  if (Opcode == Instruction::BitCast) {
    if (To.Width == From.Width)
      return get(I.getOperand(0));
    if (K.Layout.getTypeSizeInBits(I.getType()) <= 128)
      return unpacked(packed(I.getOperand(0)), I.getType());
  } else if (I.isCast()) {
    if (Opcode == Instruction::SExt || Opcode == Instruction::SIToFP)
      From.Kind = Element::Signed;
    if (Opcode == Instruction::FPToSI)
      To.Kind = Element::Signed;
    return perLane(I, [&](Reg X, Reg, Reg) { return B.convert(To, From, X); });
  }
  return unsupported(I.getType(), Twine("this use of ") + I.getOpcodeName());
}

} // namespace atomcheck::runtime
