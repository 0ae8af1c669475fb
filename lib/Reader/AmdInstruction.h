// One AMD instruction, as LLVM's disassembler decodes it.
//
// LLVM does not install the headers that name AMD's opcodes and operands. So an opcode is known by
// its mnemonic, which is looked up once, and its operands by what `MCInstrDesc` says of each.
#pragma once

#include "Model/Target.h"
#include "Reader/Code.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrDesc.h"
#include "llvm/Support/Error.h"

#include <memory>

namespace llvm {
class MCAsmInfo;
class MCContext;
class MCDisassembler;
class MCInstPrinter;
class MCInstrInfo;
class MCRegisterInfo;
class MCSubtargetInfo;
} // namespace llvm

namespace atomcheck {

/// LLVM's tables for one target. An object serves one thread at a time.
struct AmdTables {
  static llvm::Expected<std::unique_ptr<AmdTables>> create(const Target &T);
  explicit AmdTables(enum Family Family);
  ~AmdTables();

  /// The 32-bit registers that make it up, lowest first. None for `null`.
  Regs partsOf(llvm::MCRegister R) const;

  enum Family Family;
  std::unique_ptr<llvm::MCRegisterInfo> Registers;
  std::unique_ptr<llvm::MCAsmInfo> Syntax;
  std::unique_ptr<llvm::MCSubtargetInfo> Subtarget;
  std::unique_ptr<llvm::MCInstrInfo> Opcodes;
  std::unique_ptr<llvm::MCContext> Context;
  std::unique_ptr<llvm::MCDisassembler> Disassembler;
  std::unique_ptr<llvm::MCInstPrinter> Printer;
  /// The lower halves of the masks, the scalar condition, and the first vector register.
  Reg Exec = 0, Vcc = 0, Scc = 0, FirstVector = 0;

private:
  /// LLVM counts registers in units of 16 bits. For each unit, the register that it is part of.
  std::vector<Reg> RegisterOfUnit;
};

class AmdInstruction final : public Decoded {
public:
  AmdInstruction(llvm::MCInst Code, const AmdTables &Tables);

  llvm::StringRef mnemonic() const override { return Mnemonic; }
  std::string text(uint64_t Address) const override;
  llvm::hash_code fingerprint() const override;
  Effects effects() const override;

  /// All but its address and target.
  Inst describe() const;
  const llvm::MCInstrDesc &desc() const;
  /// Of an operand that is no register.
  std::optional<int64_t> immediate(unsigned Index) const;

  llvm::MCInst Code;
  const AmdTables *Tables;

private:
  llvm::StringRef Mnemonic;
};

} // namespace atomcheck
