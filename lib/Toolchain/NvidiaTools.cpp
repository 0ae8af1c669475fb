#include "Toolchain/NvidiaTools.h"

#include "Toolchain/Flags.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace atomcheck {
namespace {

/// What the compiler would pass to ptxas.
Arguments ptxasFlags(const Compiler &C, const CompileJob &Job) {
  Arguments Args;
  if (!C.IsNvcc) {
    std::string Level = flagValue(Job.Flags, "-O").value_or("3");
    Args.push_back(Level == "0" || Level == "1"                      ? "-O" + Level
                   : Level == "3" || Level == "4" || Level == "fast" ? "-O3"
                                                                     : "-O2");
  }
  if (debugsDevice(Job.Flags))
    append_range(Args, Arguments{"-g", "--dont-merge-basicblocks", "--return-at-end"});
  else if (Job.LineTables)
    Args.push_back("-lineinfo");
  // Only relocatable code keeps a function that no kernel calls.
  if (isRelocatable(Job.Flags) || Job.Keep != CompileJob::Unused::None)
    Args.push_back("-c");
  for (size_t I = 0; I < Job.Flags.size(); ++I) {
    auto [Name, Value] = StringRef(Job.Flags[I]).split('=');
    if (!is_contained({"-Xptxas", "--ptxas-options", "-Xcuda-ptxas"}, Name))
      continue;
    if (Value.empty() && I + 1 < Job.Flags.size())
      Value = Job.Flags[++I];
    SmallVector<StringRef> Words;
    SplitString(Value, Words, ", ");
    Args.insert(Args.end(), Words.begin(), Words.end());
  }
  return Args;
}

/// Undoes what asking for line tables did to the PTX, and moves no line.
std::string forPtxas(StringRef Ptx, bool DropDebugLabels) {
  std::string Text;
  for (StringRef Line : split(Ptx, '\n')) {
    // Each label ends a block, which changes how far ptxas unrolls.
    if (!DropDebugLabels || !Line.starts_with("$L__tmp"))
      Text += Line;
    Text += '\n';
  }
  // Paths come in comments and strings, where ptxas takes nothing but ASCII, and no escaped quote.
  std::ranges::replace_if(Text, [](char Byte) { return !isASCII(Byte); }, '?');
  for (size_t At = 0; (At = Text.find("\\\"", At)) != std::string::npos;)
    Text.replace(At, 2, "??");
  return Text;
}

} // namespace

Expected<std::string> findPtxas(const Compiler &C, const CompileJob &Job) {
  std::string Folder = C.IsNvcc
                           ? C.InstalledDir
                           : flagValue(Job.Flags, "--cuda-path=").value_or(C.Kits.Cuda) + "/bin";
  std::string Path = flagValue(Job.Flags, "--ptxas-path=").value_or(Folder + "/ptxas");
  if (sys::fs::exists(Path))
    return Path;
  return C.Kits.tool("ptxas");
}

Expected<std::string> assemblePtx(const Compiler &C, const CompileJob &Job, StringRef Ptx) {
  Expected<std::string> Ptxas = findPtxas(C, Job);
  if (!Ptxas)
    return Ptxas.takeError();
  Arguments Args = {*Ptxas, "-w", "-arch=" + Job.Arch};
  append_range(Args, ptxasFlags(C, Job));
  bool LabelsAreOurs = !StringRef(Job.Source).ends_with(".ptx") && !Ptx.contains(".debug_info");
  return transform({Args, "", {}, C.TimeoutSeconds}, "kernels.ptx", forPtxas(Ptx, LabelsAreOurs));
}

Expected<std::string> disassembleSass(const Sdk &Kits, const Target &T, StringRef Bytes) {
  std::string Tool;
  std::unique_ptr<TempDir> Dir;
  if (Error E = Kits.tool("nvdisasm").moveInto(Tool))
    return E;
  if (Error E = TempDir::create().moveInto(Dir))
    return E;
  if (Error E = writeFile(Dir->file("code"), Bytes))
    return E;
  return outputOf({{Tool, "--no-dataflow", "--binary", "SM" + utostr(T.sm()), Dir->file("code")}});
}

} // namespace atomcheck
