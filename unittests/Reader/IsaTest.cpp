#include "Reader/Isa.h"

#include <gtest/gtest.h>

using namespace atomcheck;

namespace {

std::string summary(const Inst &I) {
  if (!I.isAtomic())
    return "none";
  return (name(I.Access.Operation) + " " + name(I.Access.Ty) + " " + name(I.Access.Memory) + " " +
          name(I.Access.Scope))
      .str();
}

std::string amd(const char *Text, Family F) {
  Inst I{0, Text};
  describeAmd(I, F);
  return summary(I);
}

std::string nvidia(const char *Text, void (*Describe)(Inst &)) {
  Inst I{0, Text};
  Describe(I);
  return summary(I);
}

} // namespace

TEST(Isa, AmdAtomics) {
  EXPECT_EQ(amd("global_atomic_umax_x2 v[0:1], v[2:3], off sc1", Family::GFX942),
            "max u64 global system");
  EXPECT_EQ(amd("global_atomic_add v0, v[0:1], v2, off sc0", Family::GFX942),
            "add i32 global device");
  EXPECT_EQ(amd("flat_atomic_min_num_f32 v[0:1], v2 scope:SCOPE_SE", Family::GFX12),
            "min f32 generic block");
  EXPECT_EQ(amd("ds_pk_add_rtn_bf16 v0, v1, v2", Family::GFX942), "add v2bf16 shared block");
  EXPECT_EQ(amd("ds_storexchg_rtn_b64 v[0:1], v2, v[4:5]", Family::GFX10), "xchg i64 shared block");
  EXPECT_EQ(amd("global_atomic_novelty v[0:1], v2, off", Family::GFX9),
            "unknown i32 global system");
}

TEST(Isa, SassAndPtxAtomics) {
  EXPECT_EQ(nvidia("@P0 REDG.E.MIN.S64.STRONG.SYS desc[UR4][R2.64], R4", describeSass),
            "min i64 global system");
  EXPECT_EQ(nvidia("ATOMS.POPC.INC.32 RZ, [R2+URZ]", describeSass), "add i32 shared block");
  EXPECT_EQ(nvidia("atom.add.noftz.f16x2 %r1,[%rd1],%r2", describePtx), "add v2f16 generic device");
  EXPECT_EQ(nvidia("red.release.cluster.shared::cluster.max.u32 [a], 1", describePtx),
            "max u32 shared cluster");
}

TEST(Isa, LookAlikesAreNoAtomics) {
  EXPECT_EQ(amd("ds_bpermute_b32 v0, v1, v2", Family::GFX9), "none");
  EXPECT_EQ(amd("ds_store_b32 v0, v1", Family::GFX10), "none");
  EXPECT_EQ(nvidia("BAR.RED.POPC 0x0, P0", describeSass), "none");
  EXPECT_EQ(nvidia("REDUX.SUM UR4, R2", describeSass), "none");
  EXPECT_EQ(nvidia("redux.sync.add.s32 %r1, %r2, -1", describePtx), "none");
}
