#include "Toolchain/OtherLanguages.h"

#include "Toolchain/Flags.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace atomcheck {

std::optional<Language> otherLanguageOf(StringRef Source, const Arguments &Flags) {
  if (Source.ends_with(".cl") || Source.ends_with(".clcpp") || flagValue(Flags, "-cl-std="))
    return Language::OpenCL;
  if (hasFlag(Flags, {"-fsycl"}))
    return Language::Sycl;
  if (flagValue(Flags, "-fopenmp-targets=") || flagValue(Flags, "-foffload="))
    return Language::OpenMP;
  return std::nullopt;
}

std::string howToInspect(Language L, StringRef Source, StringRef Arch) {
  if (L == Language::Sycl)
    return "this is SYCL, which atomcheck does not compile; build it ahead of time for the target, "
           "and inspect the code object or the cubin";
  std::string Name = Arch.empty() ? "gfx942" : Arch.str();
  Arguments Args;
  if (L == Language::OpenMP)
    Args = {"clang++", "-fopenmp", "--offload-arch=" + Name, "--offload-device-only"};
  else if (Name.starts_with("sm_"))
    Args = {"clang", "--target=nvptx64-nvidia-cuda", "-march=" + Name, "-cl-std=CL2.0"};
  else
    Args = {"clang", "--target=amdgcn-amd-amdhsa", "-mcpu=" + Name, "-cl-std=CL2.0"};
  append_range(Args, Arguments{"-O3", "-gline-tables-only", "-S", "-emit-llvm", Source.str(), "-o",
                               "device.ll"});
  return formatv("this is {0}, which atomcheck does not compile; make its IR, and inspect that:\n"
                 "  {1}\n  atomcheck inspect device.ll",
                 L == Language::OpenMP ? "OpenMP offload code" : "OpenCL", Command{Args}.str());
}

} // namespace atomcheck
