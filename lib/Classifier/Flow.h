// The control flow of some functions, and which instructions may have written a register.
//
// Instructions are numbered through all of the functions, so that a call can be followed.
#pragma once

#include "Reader/Code.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"

namespace atomcheck {

using Indices = llvm::SmallVector<unsigned, 2>;

class Flow {
public:
  /// The functions must be in the order of their addresses.
  explicit Flow(llvm::ArrayRef<Function> Functions);

  unsigned size() const { return Nodes.size(); }
  const Inst &inst(unsigned Index) const { return *Nodes[Index].Code; }
  const Effects &effects(unsigned Index);
  bool inSameFunction(unsigned A, unsigned B) const { return Nodes[A].Owner == Nodes[B].Owner; }

  /// The instruction that follows it in its function.
  std::optional<unsigned> next(unsigned Index) const;
  /// Where a branch or a call goes: nowhere if the callee is not at hand, and many places for a
  /// jump through a table. For a return, the places after the calls of its function.
  llvm::ArrayRef<unsigned> targets(unsigned Index) const { return Nodes[Index].Targets; }
  /// A call counts as going on to the next instruction.
  llvm::ArrayRef<unsigned> predecessors(unsigned Index) const { return Nodes[Index].Predecessors; }
  /// The calls that enter the function of that CAS, or its subroutine of a kernel.
  Indices callsAround(unsigned Cas) const { return CallsAround.lookup(Cas); }
  /// Whether a CAS can run at or after the instruction.
  bool leadsToCas(unsigned Index) const { return LeadsToCas[Index]; }

  /// Whether each of the two can run after the other, through calls too.
  bool shareCycle(unsigned A, unsigned B) const { return Nodes[A].Cycle == Nodes[B].Cycle; }

  struct Writers {
    /// In order. A call writes what its function does; any register, if that is not at hand.
    Indices Instructions;
    /// The value may also be the one that the function began with.
    bool FromCaller = false;
    /// The search gave up.
    bool TooFar = false;
  };
  /// What may have last written the register before the instruction runs.
  Writers writers(unsigned Index, Reg R);

private:
  struct Node {
    const Inst *Code;
    const Function *Owner;
    Indices Targets = {}, Predecessors = {};
    std::unique_ptr<Effects> Decoded = nullptr;
    /// The latest search of `writers` that came here.
    unsigned Search = 0;
    /// Its strongly connected component, counted from 1.
    unsigned Cycle = 0;
  };

  void findTargets(unsigned Index);
  Indices successors(unsigned Index) const;
  void linkReturns();
  void findCycles();
  bool callMayWrite(unsigned Call, Reg R);

  std::vector<Node> Nodes;
  llvm::BitVector LeadsToCas;
  llvm::DenseMap<unsigned, Indices> CallsAround;
  /// By the first instruction of each function that is called: all of its instructions, and whether
  /// it may write a register.
  llvm::DenseMap<unsigned, std::vector<unsigned>> Bodies;
  llvm::DenseMap<std::pair<unsigned, Reg>, bool> MayWrite;
  unsigned Searches = 0;
};

} // namespace atomcheck
