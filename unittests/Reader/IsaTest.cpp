// NVIDIA's instructions from their text. test/Tools has every form of the PTX manual, assembled.
#include "Reader/PtxInstruction.h"
#include "Reader/SassInstruction.h"

#include <gtest/gtest.h>

using namespace atomcheck;

namespace {

std::string summary(const Inst &I) {
  if (!I.isAtomic())
    return "none";
  const Atomic &A = I.Access;
  return (name(A.Operation) + " " + name(A.Ty) + " " + name(A.Memory) + " " + name(A.Scope)).str();
}

std::string sass(const char *Text) {
  return summary(SassInstruction(Text, 0, *findTarget("sm_90")).describe());
}

std::string ptx(const char *Text) { return summary(PtxInstruction(Text).describe()); }

} // namespace

TEST(Isa, SassAndPtxAtomics) {
  EXPECT_EQ(sass("@P0 REDG.E.MIN.S64.STRONG.SYS desc[UR4][R2.64], R4"), "min i64 global system");
  EXPECT_EQ(sass("ATOMS.POPC.INC.32 RZ, [R2+URZ]"), "add i32 shared block");
  EXPECT_EQ(ptx("atom.add.noftz.f16x2 %r1,[%rd1],%r2"), "add v2f16 generic device");
  EXPECT_EQ(ptx("red.release.cluster.shared::cluster.max.u32 [a], 1"), "max u32 cluster cluster");
}

TEST(Isa, LookAlikesAreNoAtomics) {
  EXPECT_EQ(sass("BAR.RED.POPC 0x0, P0"), "none");
  EXPECT_EQ(sass("REDUX.SUM UR4, R2"), "none");
  EXPECT_EQ(sass("NOVELTY R0, c[0x0][0x210]"), "none");
  EXPECT_EQ(ptx("redux.sync.add.s32 %r1, %r2, -1"), "none");
}

TEST(Isa, AnUnfamiliarInstructionWithAnAddressIsUnknown) {
  EXPECT_EQ(sass("NOVELTY.E desc[UR4][R2.64], R4"), "unknown unknown unknown unknown");
  EXPECT_EQ(ptx("novelty.global.u32 [%rd1], 1"), "unknown unknown unknown unknown");
}
