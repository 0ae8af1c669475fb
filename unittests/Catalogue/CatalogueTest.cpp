#include "Catalogue/Catalogue.h"

#include <gtest/gtest.h>
#include <set>

using namespace atomcheck;

TEST(Catalogue, CasesAreDistinctAndTheirIdsReadBack) {
  for (const Target &T : allTargets()) {
    std::set<std::string> Seen;
    for (const Case &C : catalogue(T, 22)) {
      ASSERT_TRUE(Seen.insert(C.id()).second) << T.Name.str() << " repeats " << C.id();
      ASSERT_EQ(Case::fromId(C.id()).value_or(Case()).id(), C.id());
    }
  }
}

TEST(Catalogue, DefaultMatrixHoldsFiftyThousandCases) {
  size_t Count = 0;
  for (const Target &T : allTargets())
    Count += T.DefaultFor.has(Default::Matrix) ? catalogue(T, 22).size() : 0;
  EXPECT_GE(Count, 50000U);
}

TEST(Catalogue, NvccGetsNoClangBuiltins) {
  std::vector<Case> Cases = catalogue(*findTarget("sm_90"), 0);
  ASSERT_FALSE(Cases.empty());
  for (const Case &C : Cases)
    ASSERT_TRUE(needsVendorHeaders(C.Spelled) && C.Flags == Mode::Default) << C.id();
}

TEST(Target, VariantsFindTheirRow) {
  EXPECT_EQ(findTarget("gfx90a:xnack-"), findTarget("gfx90a"));
  EXPECT_EQ(findTarget("sm_90a")->sm(), 90U);
  EXPECT_EQ(findTarget("gfx90"), nullptr);
}
