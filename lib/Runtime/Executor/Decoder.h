// Turns one IR function, at one call site, into instructions. Private to the Decode*.cpp files.
#pragma once

#include "Runtime/Executor/Builder.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace llvm {
class Loop;
class LoopInfo;
} // namespace llvm

namespace atomcheck::runtime {

/// One scalar of a value, and where it lies when the value is in memory.
struct Leaf {
  Shape Ty;
  uint64_t Offset;
};

/// What all the inlined functions of a kernel share.
struct KernelContext {
  Builder B;
  const llvm::DataLayout &Layout;
  llvm::DenseMap<const llvm::GlobalVariable *, uint64_t> Addresses{0};
  llvm::SmallVector<const llvm::Function *> CallStack = {};
};

class Decoder {
public:
  /// `Caller` is the position of the call in the user's code, for a function in a vendor's header.
  Decoder(KernelContext &K, llvm::Function &F, std::string Caller = "")
      : K(K), B(K.B), F(F), Caller(std::move(Caller)) {}

  /// Returns the registers of the function's result.
  Regs run(llvm::ArrayRef<Regs> Arguments);

private:
  // Decode.cpp: control flow.
  void decodeLoop(const llvm::Loop *L, llvm::ArrayRef<llvm::BasicBlock *> Order);
  void decodeTerminator(llvm::Instruction &I);
  void takeEdge(llvm::BasicBlock *From, llvm::BasicBlock *To);
  std::string position(const llvm::Instruction &I) const;

  // DecodeValue.cpp: types, constants and objects.
  /// Of the type or its elements; integers and pointers are unsigned.
  Shape shape(llvm::Type *Ty) const;
  Shape shape(const llvm::Value *V) const { return shape(V->getType()); }
  llvm::SmallVector<Leaf, 2> leaves(llvm::Type *Ty, uint64_t Offset = 0) const;
  bool isModelled(llvm::Type *Ty) const;
  Regs fresh(llvm::Type *Ty);
  Regs get(llvm::Value *V);
  Reg scalar(llvm::Value *V) { return get(V)[0]; }
  std::optional<Bits> fold(llvm::Constant *C);
  uint64_t address(llvm::GlobalVariable &G);
  void initialise(unsigned Region, llvm::Constant *C, uint64_t Offset);
  Reg allocate(llvm::Type *Ty, uint64_t Count = 1);
  Regs unsupported(llvm::Type *Ty, const llvm::Twine &What);

  // DecodeInstruction.cpp
  Regs decodeInstruction(llvm::Instruction &I);
  /// Applies a scalar operation to each lane of up to three operands.
  Regs perLane(llvm::Instruction &I, llvm::function_ref<Reg(Reg, Reg, Reg)> Emit);
  Regs decodeElement(llvm::Instruction &I);

  // DecodeMemory.cpp
  Regs decodeMemory(llvm::Instruction &I);
  Regs decodeAddress(llvm::GetElementPtrInst &I);
  Regs decodeUpdate(llvm::AtomicRMWInst &I);
  Regs transfer(llvm::Type *Ty, llvm::Value *Pointer, llvm::Align Align, llvm::Value *Stored);
  void copyBytes(Reg To, Space ToMemory, Reg From, Space FromMemory, uint64_t Size, llvm::Align A);
  static Space space(const llvm::Value *Pointer);
  Reg packed(llvm::Value *V) { return B.pack(get(V), shape(V).Width); }
  Regs unpacked(Reg Whole, llvm::Type *Ty) {
    return B.unpack(Whole, shape(Ty).Width, leaves(Ty).size());
  }

  // DecodeCall.cpp, DecodeIntrinsic.cpp and DecodeTarget.cpp. Each of the last four yields nothing
  // for a stranger.
  Regs decodeCall(llvm::CallInst &I);
  Regs decodeAsm(llvm::CallInst &I);
  std::optional<Regs> decodeReduction(llvm::CallInst &I, llvm::StringRef Operation);
  std::optional<Regs> decodeIntrinsic(llvm::CallInst &I, llvm::StringRef Name);
  std::optional<Regs> decodeAmdgcn(llvm::CallInst &I, llvm::StringRef Name);
  std::optional<Regs> decodeNvvm(llvm::CallInst &I, llvm::StringRef Name);

  KernelContext &K;
  Builder &B;
  llvm::Function &F;
  std::string Caller;
  const llvm::LoopInfo *Loops = nullptr;
  llvm::DenseMap<const llvm::Value *, Regs> Values;
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> Starts, Latches;
  Regs Result;
  unsigned Exit = 0;
};

/// Whether an intrinsic's name is `Stem`, with or without the suffixes that name its types.
inline bool named(llvm::StringRef Name, llvm::StringRef Stem) {
  return Name.consume_front(Stem) && (Name.empty() || Name.front() == '.');
}

} // namespace atomcheck::runtime
