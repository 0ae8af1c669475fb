#include "Catalogue/KnownFaults.h"

#include <gtest/gtest.h>

using namespace atomcheck;

namespace {

/// A site in a user's code that asks for what the case does.
Site siteLike(llvm::StringRef CaseId, Lowering Became = Lowering::Native) {
  Site S;
  static_cast<Atomic &>(S) = Case::fromId(CaseId).value_or(Case());
  S.Lowering = Became;
  return S;
}

std::string faultOf(const Site &S, llvm::StringRef Arch, Aspect About, unsigned ClangMajor,
                    const Case *Cell = nullptr) {
  const KnownFault *Found = findKnownFault(S, *findTarget(Arch), About, ClangMajor, Cell);
  return Found ? Found->Name : "none";
}

} // namespace

TEST(KnownFaults, OnlyTheListedScopeIsExcused) {
  Site S = siteLike("scoped.add.i32.global.system.relaxed.used.default");
  S.EmittedScope = Scope::Device;
  EXPECT_EQ(faultOf(S, "sm_90", Aspect::Scope, 22), "nvptx-rmw-drops-system-scope");
  EXPECT_EQ(faultOf(S, "sm_90", Aspect::Lowering, 22), "none");
  EXPECT_EQ(faultOf(S, "gfx942", Aspect::Scope, 22), "none");
  S.EmittedScope = Scope::Block;
  EXPECT_EQ(faultOf(S, "sm_90", Aspect::Scope, 22), "none");
}

TEST(KnownFaults, OnlyTheListedVersionsAreExcused) {
  Site S = siteLike("scoped.add.i32.global.device.acq_rel.used.default");
  S.EmittedOrder = Ordering::Relaxed;
  EXPECT_EQ(faultOf(S, "sm_90", Aspect::Ordering, 19), "nvptx-rmw-drops-ordering");
  for (unsigned Other : {0, 18, 23, 24})
    EXPECT_EQ(faultOf(S, "sm_90", Aspect::Ordering, Other), "none") << Other;
}

TEST(KnownFaults, ALaterClangIsHeldToTheNewest) {
  Site S = siteLike("scoped.load.i128.global.device.relaxed.used.default", Lowering::Cas);
  EXPECT_EQ(faultOf(S, "sm_90", Aspect::Lowering, 99), "nvptx-wide-load");
}

TEST(KnownFaults, ACrashMustHaveTheListedMessage) {
  Site S = siteLike("scoped.cas.i32.private.thread.relaxed.used.default", Lowering::Unsupported);
  S.Reason = "rejected: State space incorrect for instruction 'atom'";
  EXPECT_EQ(faultOf(S, "sm_90", Aspect::Lowering, 22), "nvptx-private-cas");
  S.Reason = "the compiler crashed";
  EXPECT_EQ(faultOf(S, "sm_90", Aspect::Lowering, 22), "none");
}

TEST(KnownFaults, OnlyUnsignedComparedAsSignedIsExcused) {
  Site S = siteLike("vendor.max.u32.global.block.relaxed.used.default");
  EXPECT_EQ(faultOf(S, "sm_90", Aspect::Sign, 22), "cuda-scoped-min-max-signed");
  S.Scope = Scope::Device;
  EXPECT_EQ(faultOf(S, "sm_90", Aspect::Sign, 22), "none");
  S = siteLike("vendor.max.i32.global.block.relaxed.used.default");
  EXPECT_EQ(faultOf(S, "sm_90", Aspect::Sign, 22), "none");
}

TEST(KnownFaults, AFaultOfAHipFunctionNeedsItsCase) {
  llvm::StringRef Id = "safe.add.f64.global.device.relaxed.used.default";
  Case Cell = Case::fromId(Id).value_or(Case());
  EXPECT_EQ(faultOf(siteLike(Id), "gfx90a", Aspect::Lowering, 22, &Cell), "hip-safe-add-is-native");
  EXPECT_EQ(faultOf(siteLike(Id), "gfx90a", Aspect::Lowering, 22), "none");
}
