// One PTX instruction. This is the only place where one is parsed, for a module and for inline
// assembly alike.
#pragma once

#include "Reader/Code.h"

namespace atomcheck {

/// For `@!%p1 atom.global.add.u32 %r1, [%rd1+4], 1`, the guard is `!%p1`, the opcode `atom`, the
/// modifiers `global`, `add` and `u32`, and the operands `%r1`, `[%rd1+4]` and `1`.
class PtxInstruction final : public Decoded {
public:
  /// Without its semicolon.
  explicit PtxInstruction(llvm::StringRef Statement) : Text(Statement.trim()) {}

  llvm::StringRef mnemonic() const override;
  std::string text(uint64_t) const override { return Text; }
  Effects effects() const override;

  /// All but its address and target. `Access.Order` is set only where the instruction is an atomic
  /// or a fence, and so not for a plain load or store.
  Inst describe() const;

  llvm::StringRef guard() const;
  llvm::StringRef opcode() const { return mnemonic().split('.').first; }
  llvm::SmallVector<llvm::StringRef, 6> modifiers() const;
  llvm::SmallVector<llvm::StringRef, 6> operands() const;
  /// The parts of an operand such as `{%r1, %r2}` or `%p1|%p2`; any other operand is one part.
  static llvm::SmallVector<llvm::StringRef, 4> partsOf(llvm::StringRef Operand);

private:
  llvm::StringRef afterGuard() const;

  std::string Text;
};

/// Each reads one modifier.
std::optional<Op> ptxOp(llvm::StringRef Word);
std::optional<Space> ptxSpace(llvm::StringRef Word);

/// The type that the modifiers give, such as `v2.f16x2`.
Type ptxType(llvm::ArrayRef<llvm::StringRef> Modifiers);

} // namespace atomcheck
