// A cast says nothing of alignment, and callers may promise even indices. So the evidence must
// show that the element itself is narrow: the address steps by less than the CAS's width, nothing
// looks at its low bits, and the new value differs from the old in its low bytes alone.
#include "Checks/Alignment.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace atomcheck {
namespace {

bool takesLowBits(const User *U) {
  const APInt *Mask = nullptr;
  return (match(U, m_And(m_Value(), m_APInt(Mask))) && Mask->ult(8)) ||
         (isa<TruncInst>(U) && U->getType()->isIntegerTy(1));
}

/// The smallest power of two by which the address steps; 0 if it does not, or the code tests or
/// masks the address or the index.
uint64_t strideOf(const Value *Pointer, const DataLayout &Layout) {
  uint64_t Stride = 0;
  for (;;) {
    if (any_of(Pointer->users(), IsaPred<PtrToIntInst>))
      return 0;
    if (const auto *Cast = dyn_cast<AddrSpaceCastOperator>(Pointer)) {
      Pointer = Cast->getPointerOperand();
      continue;
    }
    const auto *Step = dyn_cast<GEPOperator>(Pointer);
    if (!Step)
      return Stride;
    unsigned Bits = Layout.getIndexTypeSizeInBits(Step->getType());
    SmallMapVector<Value *, APInt, 4> Indices;
    APInt Constant(Bits, 0);
    if (!Step->collectOffset(Layout, Bits, Indices, Constant))
      return 0;
    for (auto &[Index, Scale] : Indices) {
      const Value *Narrow = isa<CastInst>(Index) ? cast<CastInst>(Index)->getOperand(0) : Index;
      if (!isa<llvm::Constant>(Narrow) && any_of(Narrow->users(), takesLowBits))
        return 0;
      unsigned Zeros =
          Scale.countr_zero() + computeKnownBits(Index, Layout).countMinTrailingZeros();
      uint64_t Here = uint64_t(1) << std::min(Zeros, 8U);
      Stride = Stride ? std::min(Stride, Here) : Here;
    }
    Pointer = Step->getPointerOperand();
  }
}

/// Whether the bits from `LowBits` up are zero, or are those of the expected value.
bool changesLowBitsOnly(const AtomicCmpXchgInst &Cas, unsigned LowBits, const DataLayout &Layout) {
  const Value *Rest = Cas.getNewValOperand();
  if (const Value *Low = nullptr;
      match(Rest, m_c_Or(m_And(m_Specific(Cas.getCompareOperand()), m_Constant()), m_Value(Low))))
    Rest = Low;
  return computeKnownBits(Rest, Layout).countMaxActiveBits() <= LowBits;
}

std::vector<Frames> findMisalignedSwaps(StringRef IR) {
  LLVMContext Context;
  SMDiagnostic Problem;
  std::vector<Frames> Found;
  std::unique_ptr<Module> M = parseAssemblyString(IR, Problem, Context);
  if (!M)
    return Found;
  const DataLayout &Layout = M->getDataLayout();
  for (const llvm::Function &F : *M)
    for (const llvm::Instruction &I : instructions(F)) {
      const auto *Cas = dyn_cast<AtomicCmpXchgInst>(&I);
      if (!Cas || !Cas->getNewValOperand()->getType()->isIntegerTy())
        continue;
      uint64_t Stride = strideOf(Cas->getPointerOperand(), Layout);
      if (!Stride || Stride >= Layout.getTypeStoreSize(Cas->getNewValOperand()->getType()) ||
          isa<Constant>(Cas->getNewValOperand()) || !changesLowBitsOnly(*Cas, 8 * Stride, Layout))
        continue;
      Frames &Where = Found.emplace_back();
      for (const DILocation *At = I.getDebugLoc(); At; At = At->getInlinedAt())
        Where.push_back(
            {sourcePath(At->getFilename(), At->getDirectory()), At->getLine(), At->getColumn()});
    }
  return Found;
}

} // namespace

void findMisalignment(ArrayRef<Verdict> Sites, StringRef IR, std::vector<Finding> &Into) {
  auto IsCandidate = [](const Verdict &V) {
    return V.Asked.Operation == Op::Cas && V.LoopAuthor == Author::User && !V.S.InRuntime &&
           V.S.Origin != Origin::Compiler;
  };
  if (IR.empty() || none_of(Sites, IsCandidate))
    return;
  for (const Frames &Where : findMisalignedSwaps(IR))
    for (const Verdict &V : Sites)
      if (IsCandidate(V) && V.Asked.Where == Where)
        Into.push_back(findingAt(V.S, "cas-wider-than-element",
                                 "this " + Twine(info(V.Asked.Ty).bits() / 8) +
                                     "-byte CAS is on the address of a narrower element, "
                                     "which need not be aligned for it"));
}

} // namespace atomcheck
