// One SASS instruction, as nvdisasm prints it. Its encoding is not public, so the text is all.
#pragma once

#include "Model/Target.h"
#include "Reader/Code.h"

namespace atomcheck {

class SassInstruction final : public Decoded {
public:
  /// `Line` is such as `@P0 BRA 0x80`, and was printed for that address.
  SassInstruction(llvm::StringRef Line, uint64_t Address, const Target &T);

  llvm::StringRef mnemonic() const override;
  std::string text(uint64_t Address) const override;
  Effects effects() const override;

  /// All but its address. A target is left as a distance from the instruction.
  Inst describe() const;
  /// Such as `!P0`; empty if the instruction has none.
  llvm::StringRef predicate() const;
  llvm::SmallVector<llvm::StringRef, 6> operands() const;
  /// Where the kernel's parameters begin in constant bank 0.
  unsigned firstParameter() const;

private:
  llvm::StringRef afterPredicate() const;

  /// If the last operand is an address, the text stops short of it.
  std::string Text;
  /// How far that address lies from the instruction.
  std::optional<int64_t> Distance;
  const Target *For;
};

} // namespace atomcheck
