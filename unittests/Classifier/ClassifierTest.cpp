#include "Classifier/Classifier.h"

#include "Reader/Isa.h"
#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>
#include <random>

using namespace atomcheck;

namespace {

using Lines = std::vector<std::string>;

/// A branch to `top` goes to the line after `top:`.
Function assemble(const Lines &Text, bool IsAmd) {
  Function F{"f", {}, IsAmd ? amdEffects : sassEffects};
  uint64_t Top = 0;
  for (const std::string &Line : Text) {
    if (Line == "top:") {
      Top = F.Code.size();
      continue;
    }
    Inst &I = F.Code.emplace_back(Inst{F.Code.size(), Line});
    IsAmd ? describeAmd(I, Family::GFX90A) : describeSass(I);
    if (I.Kind == Kind::Branch)
      I.Target = Top;
  }
  return F;
}

CasShape lastShape(const Lines &Text, bool IsAmd) {
  return classify(assemble(Text, IsAmd)).rbegin()->second;
}

struct Sample {
  bool IsAmd;
  CasRole Role;
  Lines Text;
};

const Sample Samples[] = {
    {true,
     CasRole::Retry,
     {"top:", "v_add_f32_e32 v4, v5, v1", "global_atomic_cmpswap v4, v[6:7], v[4:5], off glc",
      "v_cmp_eq_u32_e32 vcc, v4, v5", "s_or_b64 s[0:1], vcc, s[0:1]", "v_mov_b32_e32 v5, v4",
      "s_andn2_b64 exec, exec, s[0:1]", "s_cbranch_execnz top"}},
    {true,
     CasRole::Lock,
     {"top:", "global_atomic_cmpswap v3, v[6:7], v[4:5], off glc", "v_cmp_eq_u32_e32 vcc, 0, v3",
      "s_or_b64 s[0:1], vcc, s[0:1]", "s_andn2_b64 exec, exec, s[0:1]", "s_cbranch_execnz top"}},
    // Both halves of a dual instruction read before either writes.
    {true,
     CasRole::Retry,
     {"top:", "v_dual_mov_b32 v5, v4 :: v_dual_add_f32 v4, v4, v1",
      "ds_cmpstore_rtn_b32 v4, v6, v4, v5", "v_cmp_eq_u32_e32 vcc_lo, v4, v5",
      "s_cbranch_vccz top"}},
    {false,
     CasRole::Retry,
     {"top:", "LDS R8, [R2]", "FADD R9, R7, R8", "ATOMS.CAST.SPIN P0, [R2], R8, R9",
      "@!P0 BRA 0x0"}},
    {false,
     CasRole::Probe,
     {"top:", "IMAD.WIDE R2, R8, 0x4, R4", "ATOMG.E.CAS.STRONG.GPU PT, R9, [R2], R8, R7",
      "ISETP.NE.U32.AND P0, PT, R9, R8, PT", "MOV R8, R9", "@P0 BRA 0x0"}},
    // A predicated move may not happen, so the result still reaches the next round.
    {false,
     CasRole::Retry,
     {"top:", "IADD3 R9, R8, 0x1, RZ", "ATOMG.E.CAS.STRONG.GPU PT, R9, [R2], R8, R9",
      "ISETP.NE.U32.AND P0, PT, R9, R8, PT", "MOV R8, R9", "@P3 MOV R8, RZ", "@P0 BRA 0x0"}},
    {false, CasRole::Lone, {"ATOMG.E.CAS.STRONG.GPU PT, R9, [R2], R8, R9", "top:", "@P0 BRA 0x0"}},
};

} // namespace

TEST(Classifier, UnrelatedInstructionsChangeNoRole) {
  const Lines AmdNoise = {"v_add_u32_e32 v40, v40, v4", "global_load_dword v41, v[42:43], off",
                          "s_waitcnt vmcnt(0)", "v_mov_b32_e32 v42, v5"};
  const Lines SassNoise = {"IADD3 R40, P5, R40, R9, RZ", "LDG.E.64 R42, desc[UR4][R44.64]",
                           "BAR.RED.POPC 0x0, P4", "REDUX UR9, R8"};
  std::mt19937 Random(7);
  for (const Sample &S : Samples)
    for (unsigned Noise = 0; Noise < 60; ++Noise) {
      Lines Text = S.Text;
      for (unsigned I = 0; I < Noise; ++I)
        Text.insert(Text.begin() + Random() % Text.size(),
                    (S.IsAmd ? AmdNoise : SassNoise)[Random() % 4]);
      ASSERT_EQ(lastShape(Text, S.IsAmd).Role, S.Role) << llvm::join(Text, "\n");
    }
}

TEST(Classifier, PtxasLoopsOnHalvesAreRecognised) {
  auto TypeOf = [](Lines Text) {
    Text.insert(Text.end(), {"ATOM.E.CAS.STRONG.GPU PT, R8, [R4], R13, R8",
                             "ISETP.NE.U32.AND P1, PT, R8, R13, PT", "MOV R13, R8", "@P1 BRA 0x0"});
    return name(lastShape(Text, false).Ty).str();
  };
  EXPECT_EQ(TypeOf({"HADD2 R8, R13, R9.H0_H0", "PRMT R8, R13, R12, R8"}), "f16");
  EXPECT_EQ(TypeOf({"HFMA2.MMA.BF16_V2 R8, R13, 1, 1, R9"}), "v2bf16");
  EXPECT_EQ(TypeOf({"HFMA2.MMA R8, R13, 2, 2, R9"}), "unknown");
}

TEST(Classifier, APeeledRoundBelongsToItsLoop) {
  std::map<unsigned, CasShape> Shapes =
      classify(assemble({"ATOMG.E.CAS.STRONG.GPU PT, R8, [R2], R6, R7", "top:", "FADD R9, R8, R5",
                         "ATOMG.E.CAS.STRONG.GPU PT, R9, [R2], R8, R9",
                         "ISETP.NE.U32.AND P0, PT, R9, R8, PT", "MOV R8, R9", "@P0 BRA 0x0"},
                        false));
  EXPECT_EQ(Shapes[0].PeeledFrom, 2U);
  EXPECT_EQ(Shapes[2].Operation, Op::Add);
  EXPECT_EQ(Shapes[2].Ty, Type::F32);
}
