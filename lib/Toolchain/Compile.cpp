#include "Toolchain/Compile.h"

#include "Support/Error.h"
#include "Toolchain/NvidiaTools.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace atomcheck {

namespace {

/// Cuts the module that `-print-before` wrote out of the compiler's standard error.
std::string takeIRDump(std::string &Err) {
  size_t Start = Err.find("*** IR Dump Before");
  if (Start == std::string::npos)
    return "";
  StringRef Dump = StringRef(Err).drop_front(Start).split('\n').second;
  // The back end's diagnostics follow the module. Within it, only a string can hold their words.
  size_t Length = Dump.size();
  for (StringRef Line : split(Dump, '\n'))
    if (!Line.empty() && !StringRef(" @!;%$").contains(Line.front()) &&
        none_of(std::array{"source_filename ", "define ", "declare ", "attributes ", "module asm"},
                [&](StringRef Start) { return Line.starts_with(Start); }) &&
        (Line.contains_insensitive("error: ") || Line.starts_with("PLEASE submit"))) {
      Length = Line.data() - Dump.data();
      break;
    }
  std::string IR = Dump.take_front(Length).str();
  Err = Err.substr(0, Start) + Dump.substr(Length).ltrim().str();
  return IR;
}

/// `-stop-after` writes MIR, whose first YAML document is the module.
Expected<std::string> unwrapMir(StringRef Mir) {
  SourceMgr Sources;
  Sources.setDiagHandler([](const SMDiagnostic &, void *) {});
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

Expected<std::string> link(const Compiler &C, StringRef Object) {
  std::string Linker = C.InstalledDir + "/ld.lld";
  if (!sys::fs::exists(Linker))
    if (Error E = C.Kits.tool("ld.lld").moveInto(Linker))
      return E;
  return transform({{Linker, "-shared", "--no-undefined"}, "", {}, C.TimeoutSeconds}, "kernels.o",
                   Object);
}

} // namespace

Expected<Compiled> compile(const Compiler &C, const CompileJob &Job, Stage Until) {
  std::unique_ptr<TempDir> Dir;
  if (Error E = TempDir::create().moveInto(Dir))
    return E;
  std::string Output = Dir->file("out");
  Expected<Command> Cmd = compileCommand(C, Job, Until, Output);
  if (!Cmd)
    return Cmd.takeError();
  Compiled Made;
  if (Error E = produce(*Cmd, *Dir, Output, [&](std::string &Err) {
                  Made.IR = takeIRDump(Err);
                }).moveInto(Made.Output))
    return E;

  std::error_code NoDump;
  if (sys::fs::directory_iterator Dump(Output + ".ir", NoDump);
      !NoDump && Dump != sys::fs::directory_iterator())
    if (Error E = readFile(Dump->path()).moveInto(Made.IR))
      return E;
  if (Job.ListDependencies)
    if (std::optional<std::string> Rule = expectedToOptional(readFile(Output + ".d")))
      Made.Dependencies = parseDependencies(*Rule, Job.Directory);
  if (Until != Stage::ExpandedIR && Until != Stage::Loadable)
    return Made;
  Expected<std::string> Final = Until == Stage::ExpandedIR ? unwrapMir(Made.Output)
                                : Job.target().isAMD()     ? link(C, Made.Output)
                                                           : assemblePtx(C, Job, Made.Output);
  if (Error E = std::move(Final).moveInto(Made.Output))
    return E;
  return Made;
}

} // namespace atomcheck
