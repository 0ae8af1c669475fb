// Lays a function's blocks out so that lanes can rejoin, and decodes the branches between them.
//
// Blocks come in reverse post-order with each loop in one piece, and its back edges meet at its
// end. Lanes that wait at the lowest position are then the ones that a GPU would run next.
#include "Runtime/Executor/Decoder.h"

#include "Support/Files.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"

#include "Model/Site.h"

using namespace llvm;

namespace atomcheck::runtime {

Program decode(Function &Kernel, const Target &T) {
  StringRef Features = Kernel.getFnAttribute("target-features").getValueAsString();
  KernelContext K{Builder(T, Features.contains("+wavefrontsize64") ? 64 : T.waveSize()),
                  Kernel.getDataLayout()};
  SmallVector<Regs> Arguments;
  for (unsigned I = 0; I < BufferCount; ++I)
    Arguments.push_back({K.B.constant(Region::address(I, Space::Global))});
  // The machine puts a trial into shared memory itself, so the kernel copies no bytes there.
  Arguments.push_back({Zero});
  Decoder(K, Kernel).run(Arguments);
  K.B.stop(Halt::End);
  return K.B.finish();
}

Regs Decoder::run(ArrayRef<Regs> Arguments) {
  SaveAndRestore Mode(B.FlushesToZero, F.getDenormalMode(APFloat::IEEEsingle()).outputsAreZero());
  K.CallStack.push_back(&F);
  for (auto [Parameter, Argument] : zip(F.args(), Arguments))
    Values[&Parameter] = Argument;
  Result = fresh(F.getReturnType());
  Exit = B.label();

  DominatorTree Dominators(F);
  LoopInfo Info(Dominators);
  Loops = &Info;
  auto Order = to_vector_of<BasicBlock *>(ReversePostOrderTraversal<Function *>(&F));
  for (BasicBlock *Block : Order) {
    Starts[Block] = B.label();
    Latches[Block] = B.label();
    for (PHINode &Phi : Block->phis())
      Values[&Phi] = fresh(Phi.getType());
  }
  decodeLoop(nullptr, Order);
  Loops = nullptr;
  B.bind(Exit);
  K.CallStack.pop_back();
  return Result;
}

void Decoder::decodeLoop(const Loop *L, ArrayRef<BasicBlock *> Order) {
  for (BasicBlock *Block : Order) {
    const Loop *Inner = Loops->getLoopFor(Block);
    if (Inner != L) {
      if (Inner && Inner->getParentLoop() == L && Inner->getHeader() == Block)
        decodeLoop(Inner, Order);
      continue;
    }
    B.bind(Starts[Block]);
    for (Instruction &I : make_range(Block->getFirstNonPHIIt(), Block->end())) {
      if (I.mayReadOrWriteMemory() || isa<CallInst, UnreachableInst>(I))
        B.at(position(I));
      if (I.isTerminator()) {
        decodeTerminator(I);
        continue;
      }
      Regs Decoded = decodeInstruction(I);
      Values[&I] = std::move(Decoded);
    }
  }
  if (!L)
    return;
  B.bind(Latches[L->getHeader()]);
  B.wave(WaveOp::Rejoin, {}, Zero);
  B.jump(Starts[L->getHeader()]);
}

void Decoder::takeEdge(BasicBlock *From, BasicBlock *To) {
  // All phis read before any is written.
  SmallVector<std::pair<Reg, Reg>> Moves;
  for (PHINode &Phi : To->phis()) {
    Regs Incoming = get(Phi.getIncomingValueForBlock(From));
    for (auto [Into, Value] : zip(Values[&Phi], Incoming))
      Moves.emplace_back(Into, Value);
  }
  for (auto [I, Move] : enumerate(Moves))
    if (is_contained(make_first_range(ArrayRef(Moves).take_front(I)), Move.second))
      Move.second = B.emit(Code::Copy, unsignedOf(128), Move.second);
  for (auto [Into, Value] : Moves)
    B.copy(Into, Value);
  bool GoesBack = Loops->isLoopHeader(To) && Loops->getLoopFor(To)->contains(From);
  B.jump(GoesBack ? Latches[To] : Starts[To]);
}

void Decoder::decodeTerminator(Instruction &I) {
  auto EdgeUnless = [&](Reg Condition, BasicBlock *To) {
    unsigned Past = B.label();
    B.jump(Past, Condition);
    takeEdge(I.getParent(), To);
    B.bind(Past);
  };
  if (auto *Switch = dyn_cast<SwitchInst>(&I)) {
    Value *Chosen = Switch->getCondition();
    for (const auto &Case : Switch->cases())
      EdgeUnless(
          B.compare(Less | Greater, shape(Chosen), scalar(Chosen), scalar(Case.getCaseValue())),
          Case.getCaseSuccessor());
    takeEdge(I.getParent(), Switch->getDefaultDest());
  } else if (auto *Branch = dyn_cast<BranchInst>(&I)) {
    if (Branch->isConditional())
      EdgeUnless(scalar(Branch->getCondition()), Branch->getSuccessor(1));
    takeEdge(I.getParent(), Branch->getSuccessor(0));
  } else if (auto *Return = dyn_cast<ReturnInst>(&I)) {
    if (Value *Returned = Return->getReturnValue())
      for (auto [Into, Value] : zip(Result, get(Returned)))
        B.copy(Into, Value);
    B.jump(Exit);
  } else if (isa<UnreachableInst>(I)) {
    B.stop(Halt::Trap, "a thread reaches code that the compiler took to be unreachable");
  } else {
    B.unsupported(Twine("the instruction ") + I.getOpcodeName());
  }
}

std::string Decoder::position(const Instruction &I) const {
  for (const DILocation *At = I.getDebugLoc().get(); At; At = At->getInlinedAt())
    if (At->getLine() &&
        authorOf(absolutePath(At->getFilename(), At->getDirectory())) == Author::User)
      return (sys::path::filename(At->getFilename()) + ":" + Twine(At->getLine())).str();
  return Caller;
}

} // namespace atomcheck::runtime
