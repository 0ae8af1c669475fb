#include "Support/Process.h"

#include <gtest/gtest.h>

using namespace atomcheck;

TEST(Process, APrintedCommandGivesAShellTheSameWords) {
  Command Print{{"printf", "[%s]", "Duration<short>", "a;b", "it's", "$HOME `id`", "*", ""}};
  EXPECT_EQ(llvm::cantFail(outputOf({{"/bin/sh", "-c", Print.str()}})),
            "[Duration<short>][a;b][it's][$HOME `id`][*][]");
}
