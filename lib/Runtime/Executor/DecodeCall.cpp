// Decodes calls: inlines functions, and binds the operands of inline assembly.
#include "Runtime/Executor/Decoder.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;

namespace atomcheck::runtime {

constexpr size_t MostInstructions = 1 << 20;

Regs Decoder::decodeAsm(CallInst &I) {
  const auto *Asm = cast<InlineAsm>(I.getCalledOperand());
  Regs Outputs = fresh(I.getType()), Operands = Outputs;
  unsigned Next = 0;
  for (const InlineAsm::ConstraintInfo &C : Asm->ParseConstraints()) {
    if (C.isIndirect)
      return unsupported(I.getType(), "inline assembly with an operand in memory");
    if (C.Type != InlineAsm::isInput)
      continue;
    Operands.push_back(packed(I.getArgOperand(Next++)));
    if (unsigned Tied = 0; !StringRef(C.Codes[0]).getAsInteger(10, Tied))
      B.copy(Outputs[Tied], Operands.back());
  }
  if (I.getType()->isVectorTy())
    return unsupported(I.getType(), "inline assembly that yields a vector");
  if (!B.T.isAMD())
    decodePtx(B, Asm->getAsmString(), Operands);
  else if (!StringRef(Asm->getAsmString()).trim().empty())
    B.unsupported("inline AMD assembly");
  return Outputs;
}

Regs Decoder::decodeCall(CallInst &I) {
  if (I.isInlineAsm())
    return decodeAsm(I);
  Function *Callee = I.getCalledFunction();
  if (!Callee)
    return unsupported(I.getType(), "indirect calls");
  StringRef Name = Callee->getName();
  if (Name.consume_front("llvm."))
    if (std::optional<Regs> Decoded = decodeIntrinsic(I, Name))
      return *Decoded;
  if (Name == "__assertfail" || Name == "__assert_fail") {
    B.stop(Halt::Trap, "an assertion fails");
    return {};
  }
  if (Callee->isDeclaration())
    return unsupported(I.getType(), "a call of " + demangle(Callee->getName()));
  if (is_contained(K.CallStack, Callee) || B.P.Instrs.size() > MostInstructions)
    return unsupported(I.getType(), "recursion, or over a million instructions");

  SmallVector<Regs> Arguments;
  for (auto [N, Argument] : enumerate(I.args())) {
    Arguments.push_back(get(Argument));
    if (llvm::Type *Ty = I.getParamByValType(N)) {
      Reg Copy = allocate(Ty);
      copyBytes(Copy, Space::Private, scalar(Argument), space(Argument),
                K.Layout.getTypeAllocSize(Ty), I.getParamAlign(N).valueOrOne());
      Arguments.back() = {Copy};
    }
  }
  return Decoder(K, *Callee, position(I)).run(Arguments);
}

} // namespace atomcheck::runtime
