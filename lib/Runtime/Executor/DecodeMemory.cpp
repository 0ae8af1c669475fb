// Decodes addresses, loads, stores and atomics.
#include "Runtime/Executor/Decoder.h"

#include "Reader/IRAtomic.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"

using namespace llvm;

namespace atomcheck::runtime {
namespace {

struct UpdateRow {
  AtomicRMWInst::BinOp Known;
  Op Does;
  bool Signed = false;
  NaNRule NaNs = NaNRule::NumberWins;
};
using RMW = AtomicRMWInst;
constexpr UpdateRow Updates[] = {{RMW::Xchg, Op::Xchg},
                                 {RMW::Add, Op::Add},
                                 {RMW::Sub, Op::Sub},
                                 {RMW::And, Op::And},
                                 {RMW::Nand, Op::Nand},
                                 {RMW::Or, Op::Or},
                                 {RMW::Xor, Op::Xor},
                                 {RMW::Max, Op::Max, true},
                                 {RMW::Min, Op::Min, true},
                                 {RMW::UMax, Op::Max},
                                 {RMW::UMin, Op::Min},
                                 {RMW::FAdd, Op::Add},
                                 {RMW::FSub, Op::Sub},
                                 {RMW::FMax, Op::Max},
                                 {RMW::FMin, Op::Min},
                                 {RMW::FMaximum, Op::Max, false, NaNRule::NaNWins},
                                 {RMW::FMinimum, Op::Min, false, NaNRule::NaNWins},
                                 {RMW::UIncWrap, Op::Inc},
                                 {RMW::UDecWrap, Op::Dec}};

} // namespace

Space Decoder::space(const Value *Pointer) {
  return irSpace(Pointer->getType()->getPointerAddressSpace());
}

Regs Decoder::decodeAddress(GetElementPtrInst &I) {
  if (I.getType()->isVectorTy())
    return unsupported(I.getType(), "vectors of pointers");
  Shape Ty = shape(&I);
  Reg Address = scalar(I.getPointerOperand());
  for (auto Step = gep_type_begin(I); Step != gep_type_end(I); ++Step) {
    Value *Index = Step.getOperand();
    Reg Offset = Zero;
    if (StructType *Struct = Step.getStructTypeOrNull()) {
      Offset = B.constant(K.Layout.getStructLayout(Struct)
                              ->getElementOffset(cast<ConstantInt>(Index)->getZExtValue())
                              .getFixedValue());
    } else {
      Offset = scalar(Index);
      if (shape(Index).Width < Ty.Width)
        Offset = B.convert(Ty, signedOf(shape(Index).Width), Offset);
      if (uint64_t Stride = Step.getSequentialElementStride(K.Layout); Stride != 1)
        Offset = B.emit(Code::Mul, Ty, Offset, B.constant(Stride));
    }
    Address = B.emit(Code::Add, Ty, Address, Offset);
  }
  return {Address};
}

/// Loads a value, or stores `Stored`. A vector of up to 16 bytes is one access.
Regs Decoder::transfer(llvm::Type *Ty, Value *Pointer, Align Align, Value *Stored) {
  Op Does = Stored ? Op::Store : Op::Load;
  Reg Address = scalar(Pointer);
  if (uint64_t Size = K.Layout.getTypeStoreSize(Ty); !Ty->isAggregateType() && Size <= 16) {
    Reg Old = B.access(Does, unsignedOf(8 * Size), space(Pointer), Address,
                       Stored ? packed(Stored) : Zero, Zero, Align.value());
    return Stored ? Regs{} : unpacked(Old, Ty);
  }
  Regs Parts = Stored ? get(Stored) : Regs(leaves(Ty).size(), Zero);
  for (auto [Part, L] : zip(Parts, leaves(Ty)))
    Part = B.access(Does, L.Ty, space(Pointer), B.offset(Address, L.Offset), Part, Zero,
                    commonAlignment(Align, L.Offset).value());
  return Parts;
}

void Decoder::copyBytes(Reg To, Space ToMemory, Reg From, Space FromMemory, uint64_t Size,
                        Align A) {
  for (uint64_t Done = 0, Chunk = 0; Done < Size; Done += Chunk) {
    Chunk = std::min({A.value(), bit_floor(Size - Done), uint64_t(16)});
    Shape Ty = unsignedOf(8 * Chunk);
    // Without a source in memory, `From` holds the bytes themselves.
    Reg Part = FromMemory == Space::Unknown
                   ? B.emit(Code::Mul, Ty, From, B.constant(ones(128) / 0xff))
                   : B.access(Op::Load, Ty, FromMemory, B.offset(From, Done));
    B.access(Op::Store, Ty, ToMemory, B.offset(To, Done), Part);
  }
}

Regs Decoder::decodeUpdate(AtomicRMWInst &I) {
  const auto *Row =
      find_if(Updates, [&](const UpdateRow &R) { return R.Known == I.getOperation(); });
  if (Row == std::end(Updates) || K.Layout.getTypeStoreSize(I.getType()) > sizeof(Bits))
    return unsupported(I.getType(), "this atomicrmw " + RMW::getOperationName(I.getOperation()));
  Shape Ty = shape(&I);
  Ty.Lanes = leaves(I.getType()).size();
  if (Row->Signed)
    Ty.Kind = Element::Signed;
  Value *Pointer = I.getPointerOperand();
  return unpacked(B.access(Row->Does, Ty, space(Pointer), scalar(Pointer),
                           packed(I.getValOperand()), Zero, 0, Row->NaNs),
                  I.getType());
}

Regs Decoder::decodeMemory(Instruction &I) {
  if (auto *Address = dyn_cast<GetElementPtrInst>(&I))
    return decodeAddress(*Address);
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return transfer(I.getType(), Load->getPointerOperand(), Load->getAlign(), nullptr);
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return transfer(Store->getValueOperand()->getType(), Store->getPointerOperand(),
                    Store->getAlign(), Store->getValueOperand());
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return decodeUpdate(*Update);
  if (auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I)) {
    Value *Pointer = Swap->getPointerOperand(), *Expected = Swap->getCompareOperand();
    Reg Old = B.access(Op::Cas, shape(Expected), space(Pointer), scalar(Pointer),
                       scalar(Swap->getNewValOperand()), scalar(Expected));
    return {Old, B.compare(Equal, shape(Expected), Old, scalar(Expected))};
  }
  // Every interleaving is sequentially consistent already.
  if (isa<FenceInst>(I))
    return {};
  if (auto *Local = dyn_cast<AllocaInst>(&I))
    if (auto *Count = dyn_cast<ConstantInt>(Local->getArraySize()))
      return {allocate(Local->getAllocatedType(), Count->getZExtValue())};
  return unsupported(I.getType(), Twine("this use of ") + I.getOpcodeName());
}

} // namespace atomcheck::runtime
