#include "Reader/AmdInstruction.h"

#include "Support/Error.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/FormatVariadic.h"

#include <mutex>

extern "C" void LLVMInitializeAMDGPUTargetInfo();
extern "C" void LLVMInitializeAMDGPUTargetMC();
extern "C" void LLVMInitializeAMDGPUDisassembler();

using namespace llvm;

namespace atomcheck {

AmdTables::AmdTables(enum Family Family) : Family(Family) {}
AmdTables::~AmdTables() = default;

Expected<std::unique_ptr<AmdTables>> AmdTables::create(const Target &T) {
  static std::once_flag Once;
  std::call_once(Once, [] {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUDisassembler();
  });
  Triple Amd("amdgcn-amd-amdhsa");
  std::string Problem;
  const llvm::Target *Backend = TargetRegistry::lookupTarget(Amd, Problem);
  if (!Backend)
    return fail("the LLVM that atomcheck links has no disassembler for " + T.Name);

  auto Made = std::make_unique<AmdTables>(T.Family);
  AmdTables &M = *Made;
  // LLVM has dropped two early forms of gfx942.
  StringRef Cpu = T.Name.starts_with("gfx94") ? "gfx942" : StringRef(T.Name);
  // A compiler may or may not use them, and the disassembler knows them only on request.
  bool HasHalfRegisters = Cpu.starts_with("gfx11") || Cpu.starts_with("gfx12");
  M.Registers.reset(Backend->createMCRegInfo(Amd));
  M.Syntax.reset(Backend->createMCAsmInfo(*M.Registers, Amd, MCTargetOptions()));
  M.Subtarget.reset(
      Backend->createMCSubtargetInfo(Amd, Cpu, HasHalfRegisters ? "+real-true16" : ""));
  M.Opcodes.reset(Backend->createMCInstrInfo());
  M.Context =
      std::make_unique<MCContext>(Amd, M.Syntax.get(), M.Registers.get(), M.Subtarget.get());
  M.Disassembler.reset(Backend->createMCDisassembler(*M.Subtarget, *M.Context));
  M.Printer.reset(Backend->createMCInstPrinter(Amd, 0, *M.Syntax, *M.Opcodes, *M.Registers));

  M.RegisterOfUnit.assign(M.Registers->getNumRegUnits(), 0);
  for (unsigned R = 1; R < M.Registers->getNumRegs(); ++R) {
    auto Units = M.Registers->regunits(R);
    auto Second = std::next(Units.begin());
    bool IsPair = Second != Units.end() && std::next(Second) == Units.end();
    if (Second != Units.end() && !IsPair)
      continue;
    StringRef Name = M.Registers->getName(R);
    for (MCRegUnit Unit : Units)
      if (Reg &Owner = M.RegisterOfUnit[unsigned(Unit)]; IsPair || !Owner)
        Owner = R;
    M.Exec = Name == "EXEC_LO" ? R : M.Exec;
    M.Vcc = Name == "VCC_LO" ? R : M.Vcc;
    M.Scc = Name == "SCC" ? R : M.Scc;
    M.FirstVector = Name == "VGPR0" ? R : M.FirstVector;
  }
  return Made;
}

Regs AmdTables::partsOf(MCRegister R) const {
  Regs Parts;
  if (!R || StringRef(Registers->getName(R)).starts_with("SGPR_NULL"))
    return Parts;
  for (MCRegUnit Unit : Registers->regunits(R))
    if (Reg Part = RegisterOfUnit[unsigned(Unit)]; Parts.empty() || Parts.back() != Part)
      Parts.push_back(Part);
  return Parts;
}

AmdInstruction::AmdInstruction(MCInst Decoded, const AmdTables &Tables)
    : Code(std::move(Decoded)), Tables(&Tables) {
  if (const char *Name = Tables.Printer->getMnemonic(Code).first)
    Mnemonic = StringRef(Name).ltrim().take_until([](char C) { return C == ' ' || C == '\t'; });
}

const MCInstrDesc &AmdInstruction::desc() const { return Tables->Opcodes->get(Code.getOpcode()); }

std::optional<int64_t> AmdInstruction::immediate(unsigned Index) const {
  if (Index >= Code.getNumOperands())
    return std::nullopt;
  const MCOperand &O = Code.getOperand(Index);
  if (O.isImm())
    return O.getImm();
  // A literal that could have been an inline constant comes as an expression.
  if (int64_t Value = 0; O.isExpr() && O.getExpr()->evaluateAsAbsolute(Value))
    return Value;
  return std::nullopt;
}

hash_code AmdInstruction::fingerprint() const {
  hash_code Hash = hash_combine(Tables->Family, Code.getOpcode());
  for (auto [Index, O] : enumerate(Code))
    Hash = O.isReg() ? hash_combine(Hash, O.getReg().id()) : hash_combine(Hash, immediate(Index));
  return Hash;
}

std::string AmdInstruction::text(uint64_t Address) const {
  std::string Text;
  raw_string_ostream OS(Text);
  Tables->Printer->printInst(&Code, Address, "", *Tables->Subtarget, OS);
  // A branch gives a distance, which few can read.
  if (Inst I = describe(); I.Kind == Kind::Branch)
    OS << formatv("  ; to {0:x-4}", uint32_t(Address + I.Target));
  return StringRef(Text).trim().str();
}

} // namespace atomcheck
