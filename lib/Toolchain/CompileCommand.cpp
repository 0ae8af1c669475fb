// The command lines with which Clang and nvcc compile device code.
#include "Support/Error.h"
#include "Toolchain/Compile.h"
#include "Toolchain/Flags.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace atomcheck {

bool CompileJob::isIR() const {
  return StringRef(Source).ends_with(".ll") || StringRef(Source).ends_with(".bc");
}

static void add(Arguments &Args, const Arguments &More) { append_range(Args, More); }

/// Tells Clang where the vendor's headers are, unless the user or its own installation does.
static Error addSdk(const Compiler &C, const CompileJob &Job, Arguments &Args) {
  bool Freestanding = !Job.VendorHeaders || hasFlag(Job.Flags, {"-nogpuinc", "-nocudainc"});
  if (!Job.VendorHeaders)
    add(Args, {"-nogpuinc", "-nogpulib"});

  if (!Job.target().isAMD()) {
    Args.push_back("-Wno-unknown-cuda-version");
    if (flagValue(Job.Flags, "--cuda-path="))
      return Error::success();
    // Freestanding source needs the toolkit too: its version decides the PTX version.
    if (C.Kits.Cuda.empty())
      return fail("found no CUDA toolkit; set CUDA_PATH or put ptxas on PATH");
    Args.push_back("--cuda-path=" + C.Kits.Cuda);
    // CUDA 13 no longer assembles for old targets, but their PTX still tells something.
    Args.push_back("--no-cuda-version-check");
    if (!Freestanding)
      add(Args,
          {"-idirafter", C.Kits.Cuda + "/include/cccl", "-idirafter", C.Kits.data("compat/cuda")});
    return Error::success();
  }

  // ROCm's own Clang lies in llvm/bin or lib/llvm/bin below the headers' prefix.
  StringRef Prefix = C.InstalledDir;
  bool PartOfRocm = (Prefix.consume_back("/lib/llvm/bin") || Prefix.consume_back("/llvm/bin")) &&
                    sys::fs::exists(Prefix + "/include/hip");
  if (Freestanding || PartOfRocm || flagValue(Job.Flags, "--rocm-path=") ||
      flagValue(Job.Flags, "--hip-path="))
    return Error::success();
  if (C.Kits.Rocm.empty())
    return fail("found no HIP headers; set ROCM_PATH, or pass -- -nogpuinc -nogpulib");
  add(Args, {"--rocm-path=" + C.Kits.Rocm, "-include", C.Kits.data("compat/hip.h")});
  return Error::success();
}

static Arguments stageFlags(Stage Until, bool IsAMD) {
  switch (Until) {
  case Stage::Header:
    return {"-Xclang", "-emit-pch"};
  case Stage::FrontEndIR:
    return {"-emit-llvm", "-Xclang", "-disable-llvm-passes"};
  case Stage::IR:
    return {"-emit-llvm"};
  case Stage::ExpandedIR:
    return {"-mllvm", "-stop-after=atomic-expand"};
  default:
    // `-c` would link, which needs lld and hides which atomic left a symbol undefined.
    return IsAMD ? Arguments{"-Xclang", "-emit-obj"} : Arguments{};
  }
}

/// IR goes to the back end as it is written, as with `llc`, unless the user asks for optimisation.
static void addIRFlags(const Compiler &C, const CompileJob &Job, Arguments &Args) {
  add(Args, {"-x", "ir", "-nogpulib", "-Wno-override-module"});
  if (!flagValue(Job.Flags, "-O"))
    add(Args, {"-Xclang", "-disable-llvm-passes"});
  if (Job.target().isAMD())
    return add(Args, {Job.IsShader ? "--target=amdgcn--" : "--target=amdgcn-amd-amdhsa",
                      "-mcpu=" + Job.Arch});
  // The newest PTX that this Clang knows; the oldest that has the target lacks many atomics.
  StringRef Version = C.ClangMajor >= 21 ? "+ptx88" : C.ClangMajor == 20 ? "+ptx87" : "+ptx85";
  add(Args, {"--target=nvptx64-nvidia-cuda", "-march=" + Job.Arch, "-Xclang", "-target-feature",
             "-Xclang", Job.target().FirstClang >= 22 ? "+ptx90" : Version.str()});
}

static Error addClangFlags(const Compiler &C, const CompileJob &Job, Stage Until, StringRef Output,
                           Arguments &Args) {
  bool IsAMD = Job.target().isAMD();
  Args.push_back("-O3");
  if (Job.isIR()) {
    addIRFlags(C, Job, Args);
  } else {
    add(Args, {"-x", IsAMD ? "hip" : "cuda", "--cuda-device-only", "--offload-arch=" + Job.Arch});
    if (IsAMD)
      Args.push_back("--no-gpu-bundle-output");
    if (Error E = addSdk(C, Job, Args))
      return E;
  }
  add(Args, Job.Flags);
  add(Args, {"-S", "-w", "-Qunused-arguments", "-fno-crash-diagnostics", "-fno-color-diagnostics"});
  add(Args, stageFlags(Until, IsAMD));
  if (IsAMD && Job.Keep != CompileJob::Unused::None)
    add(Args, {"-Xclang", "-mllvm", "-Xclang", "-amdgpu-internalize-symbols=false"});
  if (Job.AllErrors)
    Args.push_back("-ferror-limit=0");
  // With full line tables, PTX built at -O0 would force ptxas into its debug mode.
  if (Job.LineTables)
    Args.push_back(IsAMD ? "-gline-tables-only" : "-gline-directives-only");
  // Atomics merged from two branches would otherwise have line 0.
  if (Job.LineTables && C.ClangMajor >= 21)
    add(Args, {"-mllvm", "-pick-merged-source-locations"});
  if (!Job.CaptureIR || Until < Stage::Code)
    return Error::success();
  // The optimiser can write the module to a file, after its last pass over all of it. Code
  // generation can only print it to standard error, unbuffered, which adds a tenth to the compile.
  if (Job.isIR() || flagValue(Job.Flags, "-O") == "0")
    add(Args, {"-mllvm", "-print-before=pre-isel-intrinsic-lowering"});
  else
    add(Args, {"-mllvm", "-print-after=rel-lookup-table-converter", "-mllvm",
               "-ir-dump-directory=" + Output.str() + ".ir"});
  return Error::success();
}

static Error addNvccFlags(const CompileJob &Job, Stage Until, Arguments &Args) {
  if (Job.target().isAMD())
    return fail("nvcc cannot compile for " + Job.Arch);
  if (Until < Stage::Code || Job.isIR())
    return fail("nvcc neither reads nor shows LLVM IR");
  add(Args, {"-x", "cu", "-ptx", "-arch=" + Job.Arch, "-w"});
  add(Args, Job.Flags);
  if (Job.LineTables && !debugsDevice(Job.Flags))
    Args.push_back("-lineinfo");
  if (Job.Keep != CompileJob::Unused::None && !isRelocatable(Job.Flags))
    Args.push_back("--keep-device-functions");
  return Error::success();
}

Expected<Command> compileCommand(const Compiler &C, const CompileJob &Job, Stage Until,
                                 StringRef Output) {
  if (Error E = lookupTarget(Job.Arch).takeError())
    return E;
  Arguments Args = {C.Path};
  if (Error E =
          C.IsNvcc ? addNvccFlags(Job, Until, Args) : addClangFlags(C, Job, Until, Output, Args))
    return E;
  // atomics.h can be tried at once. A project's own copy comes first.
  if (Job.VendorHeaders && !Job.isIR())
    add(Args, {C.IsNvcc ? "-isystem" : "-idirafter", C.Kits.data("include")});
  if (Job.Keep == CompileJob::Unused::AllOfTheFile)
    add(Args, {"-include", C.Kits.data("keep_functions.h")});
  // Clang's driver ignores -MD in a device-only HIP compile, so ask the front end itself.
  if (std::string List = Output.str() + ".d"; Job.ListDependencies && C.IsNvcc)
    add(Args, {"-MD", "-MF", List});
  else if (Job.ListDependencies && !Job.isIR())
    for (const char *Flag : {"-dependency-file", List.c_str(), "-MT", "out", "-sys-header-deps"})
      add(Args, {"-Xclang", Flag});
  add(Args, {"-o", Output.str(), Job.Source});
  return Command{Args, Job.Directory, {}, C.TimeoutSeconds};
}

} // namespace atomcheck
