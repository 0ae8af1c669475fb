// Control flow and data flow within one function, instruction by instruction.
#pragma once

#include "Reader/Code.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"

namespace atomcheck {

/// One effect of one instruction.
struct Def {
  unsigned Index = 0, Part = 0;
  bool operator==(const Def &) const = default;
};
using Defs = llvm::SmallVector<Def, 8>;

/// The instructions of a loop, by index.
using Body = llvm::BitVector;

class Flow {
public:
  explicit Flow(const Function &F);

  /// The loops that hold the instruction, smallest first.
  std::vector<const Body *> loopsAround(unsigned Index) const;
  /// All of the function, for questions that no loop bounds.
  const Body &everything() const { return Everything; }

  const Inst &inst(Def D) const { return F.Code[D.Index]; }
  const Effects &effects(unsigned Index);
  const Effect &effect(Def D) { return effects(D.Index)[D.Part]; }

  /// The effects within the body that may have last written the registers before `Index` runs.
  Defs writers(unsigned Index, llvm::ArrayRef<Reg> Registers, const Body &Within);
  /// The same, seen through copies.
  Defs sources(unsigned Index, llvm::ArrayRef<Reg> Registers, const Body &Within);
  /// Every effect within the body on which the registers' values depend.
  Defs slice(unsigned Index, llvm::ArrayRef<Reg> Registers, const Body &Within);

private:
  void findLoops(llvm::ArrayRef<llvm::SmallVector<unsigned, 2>> Succs);
  /// Follows writers for as long as `Next` gives registers to follow, and returns all that it met.
  Defs closure(unsigned Index, llvm::ArrayRef<Reg> Registers, const Body &Within,
               llvm::function_ref<llvm::ArrayRef<Reg>(const Effect &)> Next);

  const Function &F;
  std::vector<llvm::SmallVector<unsigned, 2>> Preds;
  std::vector<Body> Loops;
  Body Everything;
  /// Empty until they are asked for.
  std::vector<Effects> Decoded;
  llvm::DenseMap<std::tuple<unsigned, Reg, const Body *>, Defs> KnownWriters;
};

} // namespace atomcheck
