// Runs the compiler, the assembler and the linker, and collects what they make.
#include "Toolchain/Compile.h"

#include "Model/Error.h"
#include "Toolchain/Files.h"
#include "Toolchain/Flags.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace atomcheck {

char CompileError::ID;

bool CompileError::crashed() const {
  StringRef Text = Diagnostics;
  // ptxas ends with 255 on a plain error.
  return (Status > 128 && Status < 255) || Text.contains("PLEASE submit a bug report") ||
         Text.contains("error in backend") || Text.contains("failed due to signal");
}

std::string CompileError::headline() const {
  for (StringRef Line : split(Diagnostics, '\n'))
    for (StringRef Marker : {"error: ", "error   : ", "fatal   : ", "ERROR: "})
      if (size_t At = Line.find(Marker); At != StringRef::npos)
        return Line.drop_front(At + Marker.size()).take_front(200).str();
  return crashed() ? "the compiler crashed" : "the compiler failed with status " + itostr(Status);
}

void CompileError::log(raw_ostream &OS) const {
  constexpr size_t MaxShown = 4000;
  OS << sys::path::filename(Ran.Args[0]);
  if (crashed())
    OS << " crashed";
  else
    OS << " failed with status " << Status;
  // A backtrace without symbols says nothing.
  StringRef Text = StringRef(Diagnostics).split("Stack dump without symbol names").first;
  if (!Text.empty())
    OS << ":\n" << Text.take_front(MaxShown).rtrim();
  if (Text.size() > MaxShown)
    OS << "\n[" << Text.size() - MaxShown << " more bytes]";
}

namespace {

/// Cuts the module that `-print-before` wrote out of the compiler's standard error.
std::string takeIRDump(std::string &Err) {
  size_t Start = Err.find("*** IR Dump Before");
  if (Start == std::string::npos)
    return "";
  StringRef Dump = StringRef(Err).drop_front(Start).split('\n').second;
  // A module ends with its numbered metadata; anything later is a diagnostic.
  size_t Last = Dump.rfind("\n!");
  size_t Length = Last == StringRef::npos ? Dump.size() : Dump.find('\n', Last + 1);
  std::string IR = Dump.take_front(Length).str();
  Err = Err.substr(0, Start) + Dump.substr(Length).ltrim().str();
  return IR;
}

/// Runs a command that must write the file `Output`.
Expected<Compiled> produce(Command Cmd, const TempDir &Dir, const std::string &Output) {
  // The tool's own temporary files then go when ours do.
  Cmd.Environment = {"TMPDIR=" + Dir.path(), "LLVM_DISABLE_SYMBOLIZATION=1"};
  Expected<ProcessResult> Result = runProcess(Cmd);
  if (!Result)
    return Result.takeError();
  Compiled Made;
  Made.IR = takeIRDump(Result->Err);
  if (Result->Status)
    return make_error<CompileError>(Cmd, Result->Status, Result->Err + Result->Out);
  if (!sys::fs::exists(Output))
    return fail("'" + Cmd.Args[0] + "' reported success but wrote no output");
  if (Error E = readFile(Output).moveInto(Made.Output))
    return E;
  return Made;
}

/// Runs a tool that takes one input file and `-o`.
Expected<std::string> filter(const Compiler &C, Arguments Args, StringRef Name, StringRef Input) {
  std::unique_ptr<TempDir> Dir;
  if (Error E = TempDir::create().moveInto(Dir))
    return E;
  if (Error E = writeFile(Dir->file(Name), Input))
    return E;
  append_range(Args, Arguments{Name.str(), "-o", "out"});
  Expected<Compiled> Made =
      produce({Args, Dir->path(), {}, C.TimeoutSeconds}, *Dir, Dir->file("out"));
  if (!Made)
    return Made.takeError();
  return std::move(Made->Output);
}

/// `-stop-after` writes MIR, whose first YAML document is the module.
Expected<std::string> unwrapMir(StringRef Mir) {
  SourceMgr Sources;
  yaml::Stream Stream(Mir, Sources);
  auto *Module = dyn_cast_or_null<yaml::BlockScalarNode>(Stream.begin()->getRoot());
  if (!Module)
    return fail("the compiler did not show its IR after atomic expansion");
  return Module->getValue().str();
}

/// The prerequisites of the one rule in a Makefile that `-MD` wrote.
std::vector<std::string> parseDependencies(StringRef Rule, StringRef Directory) {
  std::vector<std::string> Files;
  std::string Word;
  StringRef Text = Rule.split(": ").second;
  for (size_t I = 0; I <= Text.size(); ++I) {
    StringRef Rest = Text.substr(I);
    if (Rest.starts_with("\\ ") || Rest.starts_with("\\#") || Rest.starts_with("$$")) {
      Word += Text[++I];
    } else if (!Rest.empty() && !isSpace(Rest[0]) && !Rest.starts_with("\\\n")) {
      Word += Rest[0];
    } else if (!Word.empty()) {
      // Dots stay: through a symbolic link, `a/..` need not be `.`.
      bool Relative = sys::path::is_relative(Word);
      Files.push_back(Relative ? absolutePath(".", Directory) + "/" + Word : Word);
      Word.clear();
    }
  }
  return Files;
}

/// What the compiler would pass to ptxas.
Arguments ptxasFlags(const Compiler &C, const CompileJob &Job) {
  Arguments Args;
  if (!C.IsNvcc) {
    std::string Level = flagValue(Job.Flags, "-O").value_or("3");
    Args.push_back(Level == "0" || Level == "1"                      ? "-O" + Level
                   : Level == "3" || Level == "4" || Level == "fast" ? "-O3"
                                                                     : "-O2");
  }
  if (hasFlag(Job.Flags, {"-G", "--device-debug"}))
    append_range(Args, Arguments{"-g", "--dont-merge-basicblocks", "--return-at-end"});
  else if (Job.LineTables)
    Args.push_back("-lineinfo");
  if (hasFlag(Job.Flags,
              {"-fgpu-rdc", "-fcuda-rdc", "-rdc=true", "--relocatable-device-code=true"}))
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

Expected<std::string> link(const Compiler &C, StringRef Object) {
  std::string Linker = C.InstalledDir + "/ld.lld";
  if (!sys::fs::exists(Linker))
    if (Error E = C.Kits.tool("ld.lld").moveInto(Linker))
      return E;
  return filter(C, {Linker, "-shared", "--no-undefined"}, "kernels.o", Object);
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
  return filter(C, Args, "kernels.ptx", forPtxas(Ptx, LabelsAreOurs));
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

Expected<Compiled> compile(const Compiler &C, const CompileJob &Job, Stage Until) {
  std::unique_ptr<TempDir> Dir;
  if (Error E = TempDir::create().moveInto(Dir))
    return E;
  std::string Output = Dir->file("out");
  Expected<Command> Cmd = compileCommand(C, Job, Until, Output);
  if (!Cmd)
    return Cmd.takeError();
  Expected<Compiled> Made = produce(*Cmd, *Dir, Output);
  if (!Made)
    return Made;

  if (Job.ListDependencies)
    if (std::optional<std::string> Rule = expectedToOptional(readFile(Output + ".d")))
      Made->Dependencies = parseDependencies(*Rule, Job.Directory);
  if (Until != Stage::ExpandedIR && Until != Stage::Loadable)
    return Made;
  Expected<std::string> Final = Until == Stage::ExpandedIR ? unwrapMir(Made->Output)
                                : Job.target().isAMD()     ? link(C, Made->Output)
                                                           : assemblePtx(C, Job, Made->Output);
  if (Error E = std::move(Final).moveInto(Made->Output))
    return E;
  return Made;
}

} // namespace atomcheck
