#include "Toolchain/OtherLanguages.h"

#include "Toolchain/Compiler.h"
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

std::string howToInspect(Language L, StringRef Source, StringRef Arch, StringRef Clang) {
  if (L == Language::Sycl)
    return "this is SYCL, which atomcheck does not compile; build it ahead of time for the target, "
           "and inspect the code object or the cubin";
  if (L == Language::OpenCL && Arch.starts_with("sm_"))
    return "this is OpenCL, which only NVIDIA's driver compiles for this target; save the PTX that "
           "clGetProgramInfo gives as CL_PROGRAM_BINARIES, and inspect that";
  std::string Name = Arch.empty() ? "gfx942" : Arch.str();
  std::optional<Compiler> Found = expectedToOptional(Compiler::find(Clang));
  Arguments Args = {Found ? Found->Path : "clang++"};
  // OpenMP's atomics are plain IR. OpenCL's are functions of ROCm's library, which must be linked.
  if (L == Language::OpenMP)
    append_range(Args, Arguments{"-fopenmp", "--offload-arch=" + Name, "--offload-device-only",
                                 "-nogpulib"});
  else
    append_range(Args, Arguments{"--target=amdgcn-amd-amdhsa", "-mcpu=" + Name,
                                 Source.ends_with(".clcpp") ? "-cl-std=clc++" : "-cl-std=CL2.0"});
  if (L == Language::OpenCL && Found && !Found->Kits.Rocm.empty())
    Args.push_back("--rocm-path=" + Found->Kits.Rocm);
  append_range(Args, Arguments{"-O3", "-gline-tables-only", "-S", "-emit-llvm", Source.str(), "-o",
                               "device.ll"});
  return formatv("this is {0}, which atomcheck does not compile; make its IR, and inspect that:\n"
                 "  {1}\n  atomcheck inspect device.ll",
                 L == Language::OpenMP ? "OpenMP offload code" : "OpenCL", Command{Args}.str());
}

} // namespace atomcheck
