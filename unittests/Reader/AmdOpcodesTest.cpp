// Walks every opcode in LLVM's own tables for AMD, so that an atomic cannot be missed by being left
// off a list. A newer LLVM with a new memory instruction fails here, and names it.
#include "Reader/AmdInstruction.h"

#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"

#include "llvm/ADT/StringMap.h"
#include <gtest/gtest.h>

using namespace atomcheck;
using namespace llvm;

namespace {

/// Each operand is the first register of its class, or 0.
MCInst sampleOf(unsigned Opcode, const AmdTables &T) {
  MCInst Code;
  Code.setOpcode(Opcode);
  unsigned Mode = T.Subtarget->getHwMode(MCSubtargetInfo::HwMode_RegInfo);
  for (const MCOperandInfo &Info : T.Opcodes->get(Opcode).operands()) {
    int Class = T.Opcodes->getOpRegClassID(Info, Mode);
    Code.addOperand(Class < 0
                        ? MCOperand::createImm(0)
                        : MCOperand::createReg(T.Registers->getRegClass(Class).getRegister(0)));
  }
  return Code;
}

/// Visits the real instructions whose opcode names end so.
void forEachOpcode(StringRef Arch, StringRef Suffix,
                   function_ref<void(const AmdInstruction &)> Visit) {
  std::unique_ptr<AmdTables> T = cantFail(AmdTables::create(*findTarget(Arch)));
  for (unsigned Opcode = 0; Opcode < T->Opcodes->getNumOpcodes(); ++Opcode)
    if (!T->Opcodes->get(Opcode).isPseudo() && T->Opcodes->getName(Opcode).ends_with(Suffix))
      Visit(AmdInstruction(sampleOf(Opcode, *T), *T));
}

/// `IsAtomicNoRet` and `IsAtomicRet` in LLVM's SIDefines.h. Plain stores to LDS have the first too.
bool llvmCallsItAtomic(const AmdInstruction &I) {
  return (I.desc().TSFlags >> 57 & 3) && I.desc().mayLoad();
}

} // namespace

TEST(AmdOpcodes, EveryAtomicIsKnownAndNothingThatWritesIsUnknown) {
  size_t Flagged = 0;
  forEachOpcode("gfx1250", "", [&](const AmdInstruction &I) {
    Inst Described = I.describe();
    std::string Name = I.mnemonic().str();
    // The stack for ray tracing is each lane's own.
    bool IsData = !I.mnemonic().starts_with("ds_bvh_stack");
    Flagged += llvmCallsItAtomic(I);
    if (IsData && (llvmCallsItAtomic(I) || I.mnemonic().contains("atomic")))
      EXPECT_TRUE(Described.isAtomic()) << Name;
    if (Described.isAtomic()) {
      EXPECT_TRUE(I.desc().mayLoad() && I.desc().mayStore()) << Name;
      EXPECT_NE(Described.Access.Operation, Op::Unknown) << Name;
      EXPECT_NE(Described.Access.Ty, Type::Unknown) << Name;
    }
    // LLVM does not flag every atomic of LDS, but each both reads and writes.
    if (IsData && I.mnemonic().starts_with("ds_") && I.desc().mayLoad() && I.desc().mayStore() &&
        !I.mnemonic().starts_with("ds_gws_") && !I.mnemonic().starts_with("ds_write") &&
        !I.mnemonic().starts_with("ds_store_"))
      EXPECT_TRUE(Described.isAtomic()) << Name;
  });
  EXPECT_GT(Flagged, 3000U);
}

TEST(AmdOpcodes, NamesAreReadRightly) {
  StringMap<std::string> Read;
  forEachOpcode("gfx1250", "", [&](const AmdInstruction &I) {
    Atomic A = I.describe().Access;
    Read[I.mnemonic()] = (name(A.Operation) + " " + name(A.Ty) + " " + name(A.Memory)).str();
  });
  EXPECT_EQ(Read["global_atomic_umax_x2"], "max u64 global");
  EXPECT_EQ(Read["flat_atomic_min_num_f32"], "min f32 generic");
  EXPECT_EQ(Read["ds_pk_add_rtn_bf16"], "add v2bf16 shared");
  EXPECT_EQ(Read["ds_storexchg_rtn_b64"], "xchg i64 shared");
  EXPECT_EQ(Read["ds_cond_sub_rtn_u32"], "sub_cond u32 shared");
  EXPECT_EQ(Read["global_atomic_csub"], "sub_sat u32 global");
  EXPECT_EQ(Read["image_atomic_max_uint"], "max u32 global");
  EXPECT_EQ(Read["buffer_atomic_fcmpswap"], "cas f32 global");
  EXPECT_EQ(Read["ds_append"], "add i32 shared");
  EXPECT_EQ(Read["ds_bpermute_b32"], "unknown unknown unknown");
}

// The cache policy is found by its place among the operands. LLVM's printer finds it by name.
TEST(AmdOpcodes, TheScopeIsTheOneThatLlvmPrints) {
  struct Family {
    StringRef Arch, Suffix, Printed;
    int64_t Bits;
  };
  for (auto [Arch, Suffix, Printed, Bits] :
       {Family{"gfx1201", "_gfx12", "SCOPE_SYS", 24}, Family{"gfx942", "_vi", " sc1", 17},
        Family{"gfx942", "_gfx940", " sc1", 17}, Family{"gfx942", "_gfx90a", " sc1", 17}}) {
    size_t Checked = 0;
    forEachOpcode(Arch, Suffix, [&](const AmdInstruction &I) {
      Inst Described = I.describe();
      bool IsImage = I.mnemonic().starts_with("image_");
      bool IsOwnFence = Described.Kind == Kind::Fence && Suffix != "_vi" && Suffix != "_gfx90a";
      if ((!Described.isAtomic() && !IsOwnFence) || I.mnemonic().starts_with("s_") ||
          Described.Access.Memory == Space::Shared || (IsImage && Arch == "gfx942"))
        return;
      for (unsigned Index = 0; Index < I.Code.getNumOperands(); ++Index) {
        AmdInstruction Changed = I;
        if (!I.Code.getOperand(Index).isImm())
          continue;
        Changed.Code.getOperand(Index).setImm(Bits);
        bool IsSystem = StringRef(Changed.text(0)).contains(Printed);
        EXPECT_EQ(Changed.describe().Access.Scope == Scope::System, IsSystem) << Changed.text(0);
        Checked += IsSystem;
      }
    });
    EXPECT_GT(Checked, 0U) << Suffix.str();
  }
}

TEST(AmdOpcodes, EffectsReferOnlyToEarlierSteps) {
  forEachOpcode("gfx1250", "", [](const AmdInstruction &I) {
    Effects E = I.effects();
    for (auto [Index, S] : enumerate(E.Steps))
      for (Operand Input : S.Inputs)
        ASSERT_TRUE(Input.Source != Operand::From::Step || Input.Value < Index)
            << I.mnemonic().str();
  });
}
