#include "Reader/AmdJumps.h"

#include "Reader/AmdInstruction.h"
#include "llvm/ADT/DenseMap.h"

using namespace llvm;

namespace atomcheck {

// An address is computed before its use, so one pass in the order of the code finds it. Where it
// does not, the call keeps no target, and the classifier treats the callee as unknown.
void resolveJumps(Function &F, const References &Relocated) {
  if (none_of(F.Code, [](const Inst &I) { return I.Kind == Kind::Call || I.Kind == Kind::Return; }))
    return;
  // By the register that holds the lower half.
  DenseMap<Reg, uint64_t> Addresses;
  for (Inst &I : F.Code) {
    StringRef Name = I.mnemonic();
    if (!Name.starts_with("s_"))
      continue;
    const auto &Form = *static_cast<const AmdInstruction *>(I.Form);
    auto Register = [&](unsigned Index) -> Reg {
      if (Index >= Form.Code.getNumOperands() || !Form.Code.getOperand(Index).isReg())
        return 0;
      Regs Parts = Form.Tables->partsOf(Form.Code.getOperand(Index).getReg());
      return Parts.empty() ? 0 : Parts.front();
    };
    unsigned DefCount = Form.desc().getNumDefs();
    std::optional<uint64_t> Value;
    if (auto Input = Addresses.find(Register(DefCount)); Input != Addresses.end())
      Value = Input->second;

    if (Value && (I.Kind == Kind::Call || I.Kind == Kind::Return)) {
      I.Target = *Value;
      I.Kind = I.Kind == Kind::Call ? Kind::Call : Kind::Branch;
      Value.reset();
    } else if (auto Symbol = Relocated.find(I.Address + 4);
               Symbol != Relocated.end() && Name.starts_with("s_add")) {
      Value = Value ? Symbol->second.Address : std::nullopt;
      if (!Symbol->second.Address)
        I.Callee = Symbol->second.Name;
    } else if (Name.starts_with("s_getpc") || Name.starts_with("s_get_pc")) {
      Value = I.Address + 4;
    } else if (Value && Name.starts_with("s_add") && Form.immediate(2)) {
      *Value += int32_t(*Form.immediate(2));
    } else if (!Name.starts_with("s_mov_b") &&
               !(Name.starts_with("s_load") && !Relocated.empty())) {
      // The load is from the table of global offsets, and gives the symbol that was referred to.
      Value.reset();
    }
    if (DefCount && Value && Register(0))
      Addresses[Register(0)] = *Value;
    else if (DefCount)
      Addresses.erase(Register(0));
  }
}

} // namespace atomcheck
