// The classifier on hand-written SASS. test/Roles holds it against compiled code of both vendors.
#include "Classifier/Classifier.h"

#include "Reader/SassInstruction.h"
#include "llvm/ADT/StringExtras.h"

#include <deque>
#include <gtest/gtest.h>
#include <random>

using namespace atomcheck;

namespace {

using Lines = std::vector<std::string>;

/// The shapes of the CAS instructions, in order. `top` is the line after `top:`.
std::vector<CasShape> shapesOf(const Lines &Text) {
  std::deque<SassInstruction> Forms;
  Function F{"f"};
  uint64_t Top = 0;
  for (const std::string &Line : Text) {
    uint64_t Address = F.Code.size();
    if (Line == "top:") {
      Top = Address;
      continue;
    }
    std::string Resolved = Line.ends_with(" top")
                               ? Line.substr(0, Line.size() - 3) + "0x" + llvm::utohexstr(Top)
                               : Line;
    Inst &I =
        F.Code.emplace_back(Forms.emplace_back(Resolved, Address, *findTarget("sm_90")).describe());
    I.Address = Address;
    if (I.Target != Inst::Nowhere)
      I.Target += Address;
  }
  CasShapes Shapes = classify(F);
  std::vector<CasShape> InOrder;
  for (const Inst &I : F.Code)
    if (I.Kind == Kind::Cas)
      InOrder.push_back(Shapes[&I]);
  return InOrder;
}

/// A loop that makes R9 from R8, the value last seen.
std::string computationOf(const Lines &Body) {
  Lines Text = {"top:"};
  llvm::append_range(Text, Body);
  llvm::append_range(Text,
                     Lines{"ATOMG.E.CAS.STRONG.GPU PT, R9, [R2], R8, R9",
                           "ISETP.NE.U32.AND P1, PT, R9, R8, PT", "MOV R8, R9", "@P1 BRA top"});
  CasShape Shape = shapesOf(Text).back();
  return (name(Shape.Operation) + " " + name(Shape.Ty)).str();
}

const std::string Cas = "ATOMG.E.CAS.STRONG.GPU PT, R9, [R2], R8, R7";

const std::pair<CasRole, Lines> Samples[] = {
    {CasRole::Retry,
     {"top:", "LDS R8, [R2]", "FADD R9, R7, R8", "ATOMS.CAST.SPIN P0, [R2], R8, R9",
      "@!P0 BRA top"}},
    {CasRole::Lock, {"top:", Cas, "ISETP.NE.AND P0, PT, R9, RZ, PT", "@P0 BRA top"}},
    // It expects what it read, but only once that is the value for "free".
    {CasRole::Lock,
     {"top:", "LDG.E R8, [R2.64]", "ISETP.NE.AND P0, PT, R8, R12, PT", "@P0 BRA top", Cas,
      "ISETP.NE.AND P0, PT, R9, R8, PT", "@P0 BRA top"}},
    {CasRole::Probe,
     {"top:", "IMAD.WIDE R2, R8, 0x4, R4", Cas, "ISETP.NE.U32.AND P0, PT, R9, R8, PT", "MOV R8, R9",
      "@P0 BRA top"}},
    // A predicated move may not happen, so the result still reaches the next round.
    {CasRole::Retry,
     {"top:", Cas, "ISETP.NE.U32.AND P0, PT, R9, R8, PT", "MOV R8, R9", "@P3 MOV R8, RZ",
      "@P0 BRA top"}},
    // It moves on if it succeeds...
    {CasRole::Retry,
     {"top:", "LDG.E R8, [R2.64]", Cas, "ISETP.NE.AND P0, PT, R9, R8, PT",
      "@!P0 IADD3 R2, R2, 0x4, RZ", "ISETP.LT.AND P1, PT, R2, R12, PT", "@P1 BRA top"}},
    // ...and this one if it fails.
    {CasRole::Probe,
     {"top:", "LDG.E R8, [R2.64]", Cas, "ISETP.NE.AND P0, PT, R9, R8, PT",
      "@P0 IADD3 R2, R2, 0x4, RZ", "ISETP.LT.AND P1, PT, R2, R12, PT", "@P1 BRA top"}},
    // One attempt for each item of a list, whatever comes of it.
    {CasRole::Lock,
     {"top:", "LDG.E R8, [R2.64]", "IADD3 R7, R8, R13, RZ", Cas, "IADD3 R13, R13, 0x1, RZ",
      "ISETP.LT.AND P1, PT, R13, R12, PT", "@P1 BRA top"}},
    // The value seen goes through memory, by an address that cannot be matched.
    {CasRole::Undecided,
     {"top:", "LDS R8, [R20]", Cas, "STS [R21], R9", "ISETP.NE.AND P0, PT, R9, R8, PT",
      "@P0 BRA top"}},
    // It marks a cell as taken, and waits while another thread has...
    {CasRole::Lock,
     {"top:", "LDG.E R8, [R2.64]", "ISETP.EQ.AND P0, PT, R8, -0x2, PT", "@P0 BRA top",
      "MOV R7, -0x2", Cas, "ISETP.NE.AND P0, PT, R9, R8, PT", "@P0 BRA top"}},
    // ...where this one is done once the constant is there.
    {CasRole::Retry,
     {"top:", "LDG.E R8, [R2.64]", "ISETP.EQ.AND P0, PT, R8, -0x2, PT", "@P0 EXIT", "MOV R7, -0x2",
      Cas, "ISETP.NE.AND P0, PT, R9, R8, PT", "@P0 BRA top"}},
    {CasRole::Lone, {Cas, "top:", "@P0 BRA top"}},
};

} // namespace

TEST(Classifier, UnrelatedInstructionsChangeNoRole) {
  const Lines Noise = {"IADD3 R40, P5, R40, R9, RZ", "LDG.E.64 R42, desc[UR4][R44.64]",
                       "BAR.RED.POPC 0x0, P4", "REDUX UR9, R8"};
  std::mt19937 Random(7);
  for (const auto &[Role, Sample] : Samples)
    for (unsigned Count = 0; Count < 60; ++Count) {
      Lines Text = Sample;
      for (unsigned I = 0; I < Count; ++I)
        Text.insert(Text.begin() + Random() % Text.size(), Noise[Random() % Noise.size()]);
      ASSERT_EQ(name(shapesOf(Text).back().Role).str(), name(Role).str()) << llvm::join(Text, "\n");
    }
}

TEST(Classifier, PtxasLoopsOnHalvesAreRecognised) {
  EXPECT_EQ(computationOf({"HADD2 R9, R8, R5.H0_H0", "PRMT R9, R8, R12, R9"}), "add f16");
  EXPECT_EQ(computationOf({"HFMA2.MMA.BF16_V2 R9, R8, 1, 1, R5"}), "add v2bf16");
  EXPECT_EQ(computationOf({"HFMA2.MMA R9, R8, 2, 2, R5"}), "unknown unknown");
}

TEST(Classifier, TheComparisonTellsMinFromMax) {
  auto Unless = [](const std::string &Test) {
    return computationOf({Test, "@P0 EXIT", "MOV R9, R5"});
  };
  EXPECT_EQ(Unless("ISETP.GE.AND P0, PT, R8, R5, PT"), "max i32");
  EXPECT_EQ(Unless("ISETP.GE.U32.AND P0, PT, R5, R8, PT"), "min u32");
  EXPECT_EQ(Unless("FSETP.LEU.AND P0, PT, R8, R5, PT"), "min f32");
  EXPECT_EQ(Unless("ISETP.GE.AND P0, PT, R8, R6, PT"), "unknown unknown");
  EXPECT_EQ(computationOf({"ISETP.GT.AND P0, PT, R8, R5, PT", "SEL R9, R8, R5, P0"}), "max i32");
  EXPECT_EQ(computationOf({"ISETP.GT.AND P0, PT, R8, R5, PT", "SEL R9, R5, R8, P0"}), "min i32");
}

TEST(Classifier, APeeledRoundBelongsToItsLoop) {
  std::vector<CasShape> Shapes = shapesOf(
      {"ATOMG.E.CAS.STRONG.GPU PT, R8, [R2], R6, R7", "ISETP.EQ.AND P0, PT, R8, R6, PT", "@P0 EXIT",
       "top:", "FADD R9, R8, R5", "ATOMG.E.CAS.STRONG.GPU PT, R9, [R2], R8, R9",
       "ISETP.NE.U32.AND P0, PT, R9, R8, PT", "MOV R8, R9", "@P0 BRA top"});
  EXPECT_EQ(Shapes[0].Role, CasRole::Retry);
  EXPECT_EQ(Shapes[0].Leader, Shapes[1].Leader);
  EXPECT_EQ(Shapes[1].Operation, Op::Add);
  EXPECT_EQ(Shapes[1].Ty, Type::F32);
}
