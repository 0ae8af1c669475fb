// What one instruction does for one thread, in terms that all instruction sets share.
//
// This is enough to follow a compare-and-swap that fails, and no more: sums, comparisons, choices
// and the logic of conditions are spelled out, and any other result is opaque. AMD's
// `s_andn2_b32 exec_lo, exec_lo, s0` is three steps and two writes:
//
//   step 0 = Xor(s0, true)     step 1 = And(exec_lo, step 0)     step 2 = Equal(step 1, 0)
//   exec_lo <- step 1          scc <- not step 2
//
// A value has 32 bits, and a wider one is several values. A mask of lanes is the thread's own bit,
// and a condition is 0 or `True`. All steps read the registers as they were before the instruction.
#pragma once

#include "Model/Atomic.h"
#include "llvm/ADT/SmallVector.h"

namespace atomcheck {

/// Each reader numbers its registers as it likes.
using Reg = uint64_t;
using Regs = llvm::SmallVector<Reg, 4>;

constexpr uint32_t True = ~0U;

struct Operand {
  enum class From : uint8_t { Constant, Register, Step };
  From Source = From::Constant;
  /// The constant, the register, or the index of an earlier step.
  uint64_t Value = 0;

  static Operand constant(uint32_t Number) { return {From::Constant, Number}; }
  static Operand reg(Reg R) { return {From::Register, R}; }
  bool isConstant() const { return Source == From::Constant; }
  bool operator==(const Operand &) const = default;
};

/// The 32-bit parts of a value, lowest first; or several values.
using Operands = llvm::SmallVector<Operand, 4>;

enum class Action : uint8_t {
  /// Some function of the inputs, which `Tag` tells from all others.
  Opaque,
  /// The same, and known to be a plain number and no address: a shift, or a sign extension.
  Offset,
  /// A parameter of the kernel. `Tag` tells which.
  Parameter,
  /// A constant of the launch, such as where shared memory lies among generic addresses.
  Window,
  Sum,
  Product,
  And,
  Or,
  Xor,
  /// The second input if the first is true, and else the third.
  Select,
  /// Both compare the first input with the second. `Less` may have the lower halves after those.
  Equal,
  Less,
  /// `Operation` on the first two inputs, as `Ty`. Further inputs are their upper halves.
  Apply,
  /// Bytes of one input among those of another.
  Insert,
  /// AMD parks scalar registers in the lanes of a vector register. `Tag` is the lane.
  WriteLane,
  ReadLane,
};

struct Step {
  enum Action Action = Action::Opaque;
  Op Operation = Op::Unknown;
  Type Ty = Type::Unknown;
  uint64_t Tag = 0;
  Operands Inputs;
};

struct Effects {
  std::vector<Step> Steps;
  llvm::SmallVector<std::pair<Reg, Operand>, 2> Writes;
  /// The instruction runs, or the branch is taken, only if this is true.
  std::optional<Operand> Guard;

  // For memory instructions.
  /// The lower half of the address, which is enough to tell one address from another.
  Operand Address;
  /// The upper half, where the reader knows it.
  std::optional<Operand> AddressHigh;
  /// What is stored, and what a CAS expects to find.
  Operands Data, Expected;
  /// Where the value that was in memory goes.
  Regs Results;

  /// Adds a step, and returns its result.
  Operand emit(Step S);
  Operand emit(enum Action A, llvm::ArrayRef<Operand> Inputs, uint64_t Tag = 0);
  Operand invert(Operand Value) { return emit(Action::Xor, {Value, Operand::constant(True)}); }
  Operand negate(Operand Value) { return emit(Action::Product, {Value, Operand::constant(-1)}); }
  Operand shiftLeft(Operand Value, Operand Count);
  /// `Relation` is any vendor's word in lower case, such as `ne`, `lg`, `nlt` or `geu`. A NaN is
  /// left out of account.
  Operand compare(llvm::StringRef Relation, Type Ty, llvm::ArrayRef<Operand> Left,
                  llvm::ArrayRef<Operand> Right);

  void write(Reg R, Operand Value) { Writes.emplace_back(R, Value); }
  /// Gives each register a value of its own.
  void writeOpaque(llvm::ArrayRef<Reg> Registers, llvm::ArrayRef<Operand> Inputs, uint64_t Tag,
                   enum Action A = Action::Opaque);
  void writeApplied(llvm::ArrayRef<Reg> Registers, Op Operation, Type Ty,
                    llvm::ArrayRef<Operand> Left, llvm::ArrayRef<Operand> Right);

  bool writes(Reg R) const;
};

} // namespace atomcheck
