// The small instruction form that every reader of AMD code, SASS and PTX yields.
#pragma once

#include "Model/Site.h"
#include "llvm/ADT/SmallVector.h"

#include <functional>

namespace atomcheck {

enum class Kind : uint8_t { Other, Load, Store, Rmw, Cas, Fence, Branch, Call, Exit };

struct Inst {
  static constexpr uint64_t Nowhere = ~uint64_t(0);

  /// A byte address; in PTX, a line number.
  uint64_t Address = 0;
  std::string Text;
  Kind Is = Kind::Other;
  /// It may do nothing: a predicated instruction, or a branch that may fall through.
  bool Conditional = false;
  /// For memory instructions and fences. The scope is the widest that the instruction is good for.
  /// An `Rmw` of unknown operation is an atomic that the reader is not familiar with.
  Atomic What;
  /// Where a branch goes; `Nowhere` if it is indirect.
  uint64_t Target = Nowhere;
  /// For a call, where it is known.
  std::string Callee;

  llvm::StringRef mnemonic() const;
  /// The text after the mnemonic.
  llvm::StringRef operands() const;
  bool isAtomic() const { return Is == Kind::Rmw || Is == Kind::Cas; }
};

using Reg = uint64_t;
using Regs = llvm::SmallVector<Reg, 4>;

enum class Role : uint8_t {
  Other,
  /// Moves a value, or selects between values, without changing it.
  Copy,
  /// Applies `Operation` to one of `Through` and another operand.
  Compute,
  /// The upper half of a 64-bit add or subtract.
  Carry,
  /// Puts bytes of one operand among those of another.
  Insert,
  CompareEqual,
  CompareOrder,
};

/// What an instruction does to registers.
struct Effect {
  Regs Defs, Uses;
  /// For memory instructions; all of these are among `Uses`.
  Regs Address, Expected, Desired;
  Role Does = Role::Other;
  Op Operation = Op::Unknown;
  Type Ty = Type::Unknown;
  /// The operands that a `Copy` or `Compute` takes as they are.
  Regs Through;
};

/// One effect, or two for an instruction that issues two operations at once.
using Effects = llvm::SmallVector<Effect, 1>;

struct Function {
  std::string Name;
  /// In the order of their addresses.
  std::vector<Inst> Code;
  /// Operands are read on demand, since only the instructions around a CAS need them.
  Effects (*EffectsOf)(const Inst &) = nullptr;
  /// Unset without line tables.
  std::function<Frames(const Inst &)> Locate;
  /// Some bytes were no instruction that the disassembler knows.
  bool HasUndecoded = false;
};

/// Splits at the commas that are not inside brackets, and trims the parts.
llvm::SmallVector<llvm::StringRef, 6> splitOperands(llvm::StringRef Text);

/// Absolute and without dots, so that frames from different readers compare equal.
std::string sourcePath(llvm::StringRef File, llvm::StringRef Directory);

} // namespace atomcheck
