// Splits IR values into scalars, and gives constants, variables and allocas their bits.
#include "Runtime/Executor/Decoder.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace atomcheck::runtime {

static Bits toBits(const APInt &Value) {
  APInt Wide = Value.zextOrTrunc(128);
  return Bits(Wide.getRawData()[1]) << 64 | Wide.getRawData()[0];
}

/// The members of a struct, array or vector, each with its offset in bytes. A scalar has none.
static void forEachMember(const DataLayout &Layout, llvm::Type *Ty,
                          function_ref<void(unsigned, llvm::Type *, uint64_t)> Visit) {
  if (auto *Struct = dyn_cast<StructType>(Ty)) {
    for (auto [I, Member] : enumerate(Struct->elements()))
      Visit(I, Member, Layout.getStructLayout(Struct)->getElementOffset(I));
    return;
  }
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  uint64_t Count = Vector ? Vector->getNumElements() : Ty->getArrayNumElements();
  llvm::Type *Member = Ty->getContainedType(0);
  for (uint64_t I = 0; I < Count; ++I)
    Visit(I, Member, I * Layout.getTypeAllocSize(Member));
}

static bool hasMembers(const llvm::Type *Ty) { return Ty->isAggregateType() || Ty->isVectorTy(); }

Shape Decoder::shape(llvm::Type *Ty) const {
  Ty = Ty->getScalarType();
  if (!Ty->isSized())
    return {};
  auto Width = uint8_t(std::min<uint64_t>(K.Layout.getTypeSizeInBits(Ty), 128));
  return {Ty->isBFloatTy()          ? Element::BFloat
          : Ty->isFloatingPointTy() ? Element::Float
                                    : Element::Unsigned,
          Width};
}

SmallVector<Leaf, 2> Decoder::leaves(llvm::Type *Ty, uint64_t Offset) const {
  SmallVector<Leaf, 2> All;
  if (hasMembers(Ty))
    forEachMember(K.Layout, Ty, [&](unsigned, llvm::Type *Member, uint64_t At) {
      append_range(All, leaves(Member, Offset + At));
    });
  else if (!Ty->isVoidTy())
    All.push_back({shape(Ty), Offset});
  return All;
}

bool Decoder::isModelled(llvm::Type *Ty) const {
  if (hasMembers(Ty))
    return all_of(Ty->subtypes(), [&](llvm::Type *Member) { return isModelled(Member); });
  return !Ty->isSized() || K.Layout.getTypeSizeInBits(Ty) <= (Ty->isFloatingPointTy() ? 64U : 128U);
}

Regs Decoder::fresh(llvm::Type *Ty) {
  Regs All(leaves(Ty).size());
  for (Reg &Each : All)
    Each = B.fresh();
  return All;
}

Regs Decoder::unsupported(llvm::Type *Ty, const Twine &What) {
  B.unsupported(What);
  return Regs(leaves(Ty).size(), Zero);
}

std::optional<Bits> Decoder::fold(Constant *C) {
  if (isa<UndefValue>(C) || C->isNullValue())
    return 0;
  if (auto *Int = dyn_cast<ConstantInt>(C))
    return toBits(Int->getValue());
  if (auto *Float = dyn_cast<ConstantFP>(C))
    return toBits(Float->getValueAPF().bitcastToAPInt());
  if (auto *Variable = dyn_cast<GlobalVariable>(C))
    return address(*Variable);
  auto *Expr = dyn_cast<ConstantExpr>(C);
  std::optional<Bits> First = Expr ? fold(Expr->getOperand(0)) : std::nullopt;
  if (!First)
    return std::nullopt;
  Bits Mask = ones(shape(C).Width);
  if (Expr->isCast())
    return *First & Mask;
  if (auto *Address = dyn_cast<GEPOperator>(Expr)) {
    APInt Offset(K.Layout.getIndexTypeSizeInBits(C->getType()), 0);
    if (Address->accumulateConstantOffset(K.Layout, Offset))
      return (*First + Offset.getSExtValue()) & Mask;
  }
  return std::nullopt;
}

Regs Decoder::get(Value *V) {
  auto *C = dyn_cast<Constant>(V);
  if (!C) {
    auto Known = Values.find(V);
    return Known != Values.end() ? Known->second : Regs{Zero};
  }
  if (!hasMembers(C->getType())) {
    std::optional<Bits> Folded = fold(C);
    return Folded ? Regs{B.constant(*Folded)} : unsupported(C->getType(), "such a constant");
  }
  Regs All;
  forEachMember(K.Layout, C->getType(), [&](unsigned I, llvm::Type *Ty, uint64_t) {
    Constant *Member = C->getAggregateElement(I);
    append_range(All, Member ? get(Member) : unsupported(Ty, "such a constant"));
  });
  return All;
}

void Decoder::initialise(unsigned Region, Constant *C, uint64_t Offset) {
  if (!C || isa<UndefValue>(C) || C->isNullValue())
    return;
  if (hasMembers(C->getType()))
    return forEachMember(K.Layout, C->getType(), [&](unsigned I, llvm::Type *, uint64_t At) {
      initialise(Region, C->getAggregateElement(I), Offset + At);
    });
  Bits Value = fold(C).value_or(0);
  std::vector<uint8_t> &Bytes = B.P.Regions[Region].Bytes;
  if (Offset + shape(C).bytes() <= Bytes.size())
    writeBits(&Bytes[Offset], shape(C).bytes(), Value);
}

uint64_t Decoder::address(GlobalVariable &G) {
  Space Memory = space(&G) == Space::Shared ? Space::Shared : Space::Global;
  if (G.isDeclaration() && Memory == Space::Shared)
    return Region::address(SharedArena, Memory);
  if (G.isDeclaration()) {
    B.unsupported("the undefined variable " + demangle(G.getName()));
    return 0;
  }
  if (uint64_t Known = K.Addresses.lookup(&G))
    return Known;
  unsigned Index = B.addRegion(demangle(G.getName()), Memory, !G.isConstant(),
                               K.Layout.getTypeAllocSize(G.getValueType()));
  K.Addresses[&G] = Region::address(Index, Memory);
  initialise(Index, G.getInitializer(), 0);
  return Region::address(Index, Memory);
}

Reg Decoder::allocate(llvm::Type *Ty, uint64_t Count) {
  unsigned Index =
      B.addRegion("a local variable", Space::Private, false, K.Layout.getTypeAllocSize(Ty) * Count);
  return B.constant(Region::address(Index, Space::Private));
}

} // namespace atomcheck::runtime
