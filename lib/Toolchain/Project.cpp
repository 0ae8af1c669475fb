#include "Toolchain/Project.h"

#include "Support/Error.h"
#include "Support/Files.h"
#include "Toolchain/Flags.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace atomcheck {
namespace {

/// Their value is meant for another tool, and is not ours to read.
constexpr StringLiteral Forwarding[] = {
    "-Xclang",         "-mllvm",       "-Xcompiler", "--compiler-options", "-Xptxas",
    "--ptxas-options", "-Xcuda-ptxas", "-Xcudafe",   "-Xlinker",           "-Xarch_host",
    "-Xarch_device",   "-Xfatbin",     "-Xnvlink"};
constexpr StringLiteral TargetFlags[] = {"--offload-arch", "--cuda-gpu-arch",    "--amdgpu-target",
                                         "-arch",          "--gpu-architecture", "-code",
                                         "--gpu-code",     "-gencode",           "--generate-code"};
constexpr StringLiteral DroppedWithValue[] = {"-o",
                                              "--output-file",
                                              "-x",
                                              "--x",
                                              "-MF",
                                              "-MT",
                                              "-MQ",
                                              "-MJ",
                                              "--dependency-output",
                                              "--serialize-diagnostics",
                                              "-serialize-diagnostics",
                                              "--keep-dir",
                                              "-keep-dir",
                                              "-odir",
                                              "--output-directory",
                                              "--time",
                                              "-time"};
constexpr StringLiteral Dropped[] = {"-c",
                                     "--compile",
                                     "-S",
                                     "-E",
                                     "-M",
                                     "-MM",
                                     "-MD",
                                     "-MMD",
                                     "-MP",
                                     "-ptx",
                                     "--ptx",
                                     "-cubin",
                                     "--cubin",
                                     "-fatbin",
                                     "--fatbin",
                                     "--keep",
                                     "-keep",
                                     "--genco",
                                     "-dlto",
                                     "--coverage",
                                     "-ftest-coverage",
                                     "-fstack-usage",
                                     "--cuda-host-only",
                                     "--offload-host-only",
                                     "--gpu-bundle-output",
                                     "-emit-llvm",
                                     "-v",
                                     "--"};
constexpr StringLiteral DroppedPrefixes[] = {"-save-temps",
                                             "--save-temps",
                                             "-save-stats",
                                             "-flto",
                                             "-foffload-lto",
                                             "-ftime-trace",
                                             "-fdebug-prefix-map",
                                             "-ffile-prefix-map",
                                             "-fdebug-compilation-dir",
                                             "-ffile-compilation-dir",
                                             "-gsplit-dwarf",
                                             "-fsave-optimization-record",
                                             "-foptimization-record-file",
                                             "-Wp,-M"};

/// Takes the targets from values such as `gfx90a:xnack-,gfx942` or `arch=compute_90,code=[sm_90]`.
void addTargets(StringRef Value, Arguments &Archs) {
  // With `code=`, the virtual architecture only says which PTX comes first.
  if (Value.contains("code=") && Value.split("code=").second.contains("sm_"))
    Value = Value.split("code=").second;
  SmallVector<StringRef> Words;
  SplitString(Value, Words, ",=[]\\\"");
  bool HasReal = Value.contains("sm_");
  for (StringRef Word : Words) {
    std::string Arch = !HasReal && Word.consume_front("compute_") ? "sm_" + Word.str() : Word.str();
    if ((StringRef(Arch).starts_with("sm_") || Word.starts_with("gfx")) &&
        !is_contained(Archs, Arch))
      Archs.push_back(Arch);
  }
}

Expected<Arguments> expandResponseFiles(const Arguments &Words, StringRef Directory) {
  // nvcc spells `@file` as an option.
  Arguments Spelled;
  for (size_t I = 0; I < Words.size(); ++I) {
    auto [Name, Value] = StringRef(Words[I]).split('=');
    if (Name != "--options-file" && Name != "-optf")
      Spelled.push_back(Words[I]);
    else if (!Value.empty() || ++I < Words.size())
      Spelled.push_back("@" + (Value.empty() ? Words[I] : Value.str()));
  }
  SmallVector<const char *> Argv;
  for (const std::string &Word : Spelled)
    Argv.push_back(Word.c_str());
  BumpPtrAllocator Storage;
  if (Error E = cl::ExpansionContext(Storage, cl::TokenizeGNUCommandLine)
                    .setCurrentDir(Directory)
                    .expandResponseFiles(Argv))
    return E;
  return Arguments(Argv.begin(), Argv.end());
}

} // namespace

std::optional<ProjectFile> readCommand(ArrayRef<std::string> Words, StringRef Source,
                                       StringRef Directory) {
  while (!Words.empty() && is_contained({"ccache", "sccache", "distcc", "icecc", "buildcache"},
                                        sys::path::filename(Words[0])))
    Words = Words.drop_front();
  if (Words.empty() || is_contained(Words, "-cc1"))
    return std::nullopt;
  ProjectFile P{absolutePath(Source, Directory), Directory.str()};
  P.CompilerPath = StringRef(Words[0]).contains('/') ? absolutePath(Words[0], Directory) : Words[0];
  StringRef Program = sys::path::filename(Words[0]), Extension = sys::path::extension(Source);
  bool ByHipcc = Program.starts_with("hipcc");
  P.ByNvcc = Program.starts_with("nvcc");

  StringRef Language = Extension == ".hip" || ByHipcc ? "hip" : Extension == ".cu" ? "cuda" : "";
  for (size_t I = 1; I < Words.size(); ++I) {
    StringRef Word = Words[I];
    auto [Name, Value] = Word.split('=');
    bool IsTarget = is_contained(TargetFlags, Name);
    bool Separate = !Word.contains('=') && I + 1 < Words.size();
    if (IsTarget || is_contained(DroppedWithValue, Name)) {
      Value = Separate ? StringRef(Words[++I]) : Value;
      if (IsTarget)
        addTargets(Value, P.Archs);
      else if (Name == "-x" || Name == "--x")
        Language = Value;
    } else if (is_contained(Forwarding, Word) && Separate) {
      append_range(P.Flags, Words.slice(I++, 2));
    } else if (Word == "-xhip" || Word == "-xcuda") {
      Language = Word.drop_front(2);
    } else if (Word == "-dc" || Word == "--device-c" ||
               (Word == "-rdc" && Separate && Words[++I] == "true")) {
      P.Flags.push_back("-rdc=true");
    } else if (!is_contained(Dropped, Word) && Word != "-rdc" &&
               absolutePath(Word, Directory) != P.Source &&
               none_of(DroppedPrefixes,
                       [&](StringRef Prefix) { return Word.starts_with(Prefix); })) {
      P.Flags.push_back(Word.str());
    }
  }
  if (!is_contained({"hip", "cuda", "cu"}, Language) || (ByHipcc && Extension == ".c")) {
    bool Offloads = hasFlag(P.Flags, {"-fopenmp"}) && !P.Archs.empty();
    P.Other = Offloads ? Language::OpenMP : otherLanguageOf(Source, P.Flags);
    return P.Other ? std::optional(P) : std::nullopt;
  }
  P.For = Language == "hip" ? Vendor::AMD : Vendor::NVIDIA;
  // hipcc and nvcc optimise device code unasked. Clang does not.
  if (!ByHipcc && !P.ByNvcc && !flagValue(P.Flags, "-O"))
    P.Flags.push_back("-O0");
  return P;
}

Arguments portableFlags(const Arguments &Flags) {
  Arguments Kept;
  for (size_t I = 0; I < Flags.size(); ++I) {
    StringRef Flag = Flags[I];
    if (is_contained(Forwarding, Flag))
      ++I;
    else if (is_contained({"-I", "-D", "-U", "-isystem", "-include"}, Flag) && I + 1 < Flags.size())
      append_range(Kept, ArrayRef(Flags).slice(I++, 2));
    else if (Flag.consume_front("-isystem=") || Flag.consume_front("-isystem"))
      append_range(Kept, Arguments{"-isystem", Flag.str()});
    else if (Flag.consume_front("-std=gnu++") || Flag.consume_front("-std=c++"))
      Kept.push_back("-std=c++" + Flag.str());
    else if (Flag.starts_with("-I") || Flag.starts_with("-D") || Flag.starts_with("-U"))
      Kept.push_back(Flag.str());
  }
  return Kept;
}

Arguments ProjectFile::flagsFor(bool Nvcc) const {
  return Nvcc == ByNvcc ? Flags : portableFlags(Flags);
}

Expected<std::vector<ProjectFile>> loadProject(StringRef Path) {
  std::string File =
      sys::fs::is_directory(Path) ? (Path + "/compile_commands.json").str() : Path.str();
  Expected<std::string> Text = readFile(File);
  if (!Text)
    return Text.takeError();
  std::string Problem;
  auto Database = clang::tooling::JSONCompilationDatabase::loadFromBuffer(
      *Text, Problem, clang::tooling::JSONCommandLineSyntax::Gnu);
  if (!Database)
    return fail("'" + File + "' is not a compilation database: " + Problem);

  std::vector<ProjectFile> Files;
  for (const clang::tooling::CompileCommand &Entry : Database->getAllCompileCommands()) {
    std::string Directory =
        absolutePath(Entry.Directory, sys::path::parent_path(absolutePath(File)));
    Expected<Arguments> Words = expandResponseFiles(Entry.CommandLine, Directory);
    if (!Words)
      return Words.takeError();
    if (std::optional<ProjectFile> P = readCommand(*Words, Entry.Filename, Directory))
      Files.push_back(std::move(*P));
  }
  if (Files.empty())
    return fail("'" + File + "' has no command that compiles HIP or CUDA");
  return Files;
}

Expected<ProjectFile> findEntry(StringRef Project, StringRef File) {
  Expected<std::vector<ProjectFile>> Files = loadProject(Project);
  if (!Files)
    return Files.takeError();
  erase_if(*Files, [](const ProjectFile &Entry) { return Entry.Other; });
  if (Files->empty())
    return fail("'" + Project + "' has no command that compiles HIP or CUDA");
  std::string Path = absolutePath(File);
  return *std::ranges::max_element(*Files, {}, [&](const ProjectFile &Entry) {
    return std::pair(Entry.Source == Path, std::ranges::mismatch(Path, Entry.Source).in1);
  });
}

} // namespace atomcheck
