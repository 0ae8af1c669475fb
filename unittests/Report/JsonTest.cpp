#include "Report/Json.h"

#include <gtest/gtest.h>
#include <random>

using namespace atomcheck;

static std::string print(const Report &R) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  printJson(R, OS);
  return Text;
}

TEST(Json, AnyReportReadsBackAsItWasWritten) {
  std::mt19937 Random(11);
  auto Pick = [&]<class E>(E &Value) { Value = E(Random() % enumNames(E()).size()); };
  auto Bytes = [&] {
    std::string Text(Random() % 12, ' ');
    for (char &C : Text)
      C = char(Random());
    return Text;
  };
  Report R{{{"compiler", Bytes()}}};
  for (unsigned I = 0; I < 200; ++I) {
    Site &S = R.Sites.emplace_back();
    std::apply([&](auto &...Field) { (Pick(Field), ...); },
               std::tie(S.Operation, S.Ty, S.Memory, S.Scope, S.Order, S.Lowering, S.Origin,
                        S.Cause, S.EmittedScope, S.EmittedOrder, S.Expected));
    for (std::string *Text : {&S.Arch, &S.Input, &S.CaseId, &S.Kernel, &S.Code, &S.Reason,
                              &S.Listings[I % ListingCount]})
      *Text = Bytes();
    S.Where = {{Bytes(), I, 3}};
    S.Instructions = {Bytes()};
    S.Paths = {{Space::Shared, Lowering::CasLoop}};
    S.Fixes = {{Bytes(), Bytes()}};
    S.InRuntime = I % 2;
    S.Declared = I % 3;
    R.Findings.push_back({Bytes(), Severity(I % 3), Bytes(), S.Where[0], Bytes(), {S.Arch}});
    (I % 2 ? R.Errors : R.Skips).push_back({Bytes(), Bytes(), Bytes()});
  }
  std::optional<Report> Back = llvm::expectedToOptional(parseReport(print(R)));
  ASSERT_TRUE(Back);
  EXPECT_EQ(print(*Back), print(R));
}

TEST(Json, DeepNestingIsRefused) {
  EXPECT_NE(
      llvm::toString(parseReport(std::string(1000000, '[')).takeError()).find("nests too deeply"),
      std::string::npos);
}
