#include "Toolchain/Project.h"

#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>

using namespace atomcheck;

/// Targets, then flags.
static std::string read(llvm::StringRef Command, llvm::StringRef Source) {
  Arguments Words;
  for (llvm::StringRef Word : llvm::split(Command, ' '))
    Words.push_back(Word.str());
  std::optional<ProjectFile> P = readCommand(Words, Source, "/build");
  return P ? llvm::join(P->Archs, ",") + " | " + llvm::join(P->Flags, " ") : "not GPU code";
}

TEST(Project, NvccAsCMakeCallsIt) {
  EXPECT_EQ(read("nvcc -I/inc --generate-code=arch=compute_80,code=[compute_80,sm_80] -gencode "
                 "arch=compute_90a,code=sm_90a "
                 "-Xcompiler -c -MD -MT a.o -MF a.d -x cu -dc /src/a.cu -o a.o",
                 "/src/a.cu"),
            "sm_80,sm_90a | -I/inc -Xcompiler -c -rdc=true");
  EXPECT_EQ(read("sccache nvcc -arch compute_75 -rdc false --keep -c ../a.cu", "/a.cu"),
            "sm_75 | ");
}

TEST(Project, HipccOptimisesUnaskedAndClangDoesNot) {
  EXPECT_EQ(read("hipcc --offload-arch=gfx90a:xnack-,gfx942 -c a.cpp", "a.cpp"),
            "gfx90a:xnack-,gfx942 | ");
  EXPECT_EQ(read("clang++ -xhip --offload-arch=gfx90a -flto -c a.cpp", "a.cpp"), "gfx90a | -O0");
}

TEST(Project, HostCodeAndInnerCommandsAreLeftOut) {
  EXPECT_EQ(read("clang++ -c a.cpp", "a.cpp"), "not GPU code");
  EXPECT_EQ(read("clang++ -x c++ -c a.cu", "a.cu"), "not GPU code");
  EXPECT_EQ(read("clang -cc1 -x hip a.hip", "a.hip"), "not GPU code");
}

TEST(Project, AnotherCompilerGetsPortableFlagsOnly) {
  EXPECT_EQ(portableFlags({"-DA=1", "-Xcompiler", "-DHOST", "-isystem=/x",
                           "--expt-relaxed-constexpr", "-std=gnu++20"}),
            (Arguments{"-DA=1", "-isystem", "/x", "-std=c++20"}));
}
