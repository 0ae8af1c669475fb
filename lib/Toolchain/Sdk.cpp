#include "Toolchain/Sdk.h"

#include "Support/Error.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace atomcheck {

static std::string env(StringRef Name) { return sys::Process::GetEnv(Name).value_or(""); }

/// The folder above the `bin` that holds the program.
static std::string prefixOf(const Twine &Program) {
  SmallString<128> Real;
  if (sys::fs::real_path(Program, Real))
    return "";
  return sys::path::parent_path(sys::path::parent_path(Real)).str();
}

static std::string prefixOnPath(StringRef Program) {
  ErrorOr<std::string> Path = sys::findProgramByName(Program);
  return Path ? prefixOf(*Path) : "";
}

static std::string firstHolding(ArrayRef<std::string> Folders, StringRef File) {
  for (const std::string &Folder : Folders)
    if (!Folder.empty() && sys::fs::exists(Folder + "/" + File))
      return Folder;
  return "";
}

Sdk Sdk::find() {
  Sdk S;
  S.Prefix = prefixOf(sys::fs::getMainExecutable("atomcheck", nullptr));
  S.Rocm = firstHolding({env("ROCM_PATH"), env("HIP_PATH"), "/opt/rocm", prefixOnPath("hipcc"),
                         S.Prefix + "/deps/rocm", "/usr"},
                        "include/hip/hip_runtime.h");
  S.Cuda = firstHolding({env("CUDA_PATH"), env("CUDA_HOME"), prefixOnPath("ptxas"),
                         "/usr/local/cuda", S.Prefix + "/deps/cuda"},
                        "bin/ptxas");
  return S;
}

Expected<std::string> Sdk::tool(StringRef Name) const {
  if (ErrorOr<std::string> Path = sys::findProgramByName(Name))
    return *Path;
  std::string Folder = firstHolding(
      {Cuda.empty() ? "" : Cuda + "/bin", Rocm.empty() ? "" : Rocm + "/llvm/bin",
       Prefix + "/deps/bin", "/usr/lib/llvm-" + std::to_string(LLVM_VERSION_MAJOR) + "/bin"},
      Name);
  if (Folder.empty())
    return fail("cannot find " + Name + " on PATH or in a toolkit; install it or put it on PATH");
  return (Folder + "/" + Name).str();
}

std::string Sdk::data(StringRef Name) const { return Prefix + "/share/atomcheck/" + Name.str(); }

} // namespace atomcheck
