// Finds the compiler under test and asks it what it is.
#include "Toolchain/Compiler.h"

#include "Support/Error.h"
#include "Support/Files.h"
#include "Support/Process.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace atomcheck {

static constexpr unsigned OldestClang = 19;

static Expected<Compiler> identify(StringRef Requested) {
  ErrorOr<std::string> Path = sys::findProgramByName(Requested);
  if (!Path || !sys::fs::can_execute(*Path))
    return fail("cannot find the compiler '" + Requested + "'");
  Compiler C;
  C.Path = absolutePath(*Path);
  C.Kits = Sdk::find();
  Expected<std::string> Banner = outputOf({{C.Path, "--version"}, "", {}, 60});
  if (!Banner)
    return Banner.takeError();

  SmallVector<StringRef> Match;
  if (Regex("Cuda compilation tools.* V([0-9.]+)").match(*Banner, &Match)) {
    C.IsNvcc = true;
    C.Version = Match[1];
    C.InstalledDir = sys::path::parent_path(C.Path);
    return C;
  }
  if (!Regex("clang version (([0-9]+)[.0-9a-z]*)").match(*Banner, &Match))
    return fail("'" + Requested + "' is neither Clang nor nvcc, to judge by its --version");
  C.Version = Match[1];
  if (Match[2].getAsInteger(10, C.ClangMajor) || C.ClangMajor < OldestClang)
    return fail("'" + Requested + "' is Clang " + C.Version + "; atomcheck needs Clang " +
                Twine(OldestClang) + " or later");
  C.InstalledDir = StringRef(*Banner).split("InstalledDir: ").second.split('\n').first;
  return C;
}

Expected<Compiler> Compiler::find(StringRef Requested) {
  if (!Requested.empty())
    return identify(Requested);
  std::vector<std::string> Candidates = {"clang++-22", "clang++", "amdclang++"};
  for (unsigned Major = 30; Major >= OldestClang; --Major)
    Candidates.push_back("clang++-" + std::to_string(Major));
  for (const std::string &Name : Candidates)
    if (std::optional<Compiler> C = expectedToOptional(identify(Name)))
      return *C;
  return fail("found no Clang " + Twine(OldestClang) +
              " or later on PATH; name a compiler with --compiler");
}

bool Compiler::knows(const Target &T) const {
  if (!IsNvcc)
    return ClangMajor >= T.FirstClang;
  std::string Known = expectedToOptional(outputOf({{Path, "--list-gpu-code"}})).value_or("");
  return StringRef(Known).contains(T.Name.str() + "\n");
}

} // namespace atomcheck
