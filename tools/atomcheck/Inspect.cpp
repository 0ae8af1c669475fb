// atomcheck inspect
#include "Checks/Gate.h"
#include "Driver/InspectBinary.h"
#include "Driver/JobPlanner.h"
#include "Driver/Shards.h"
#include "Output.h"
#include "Support/Error.h"
#include "Support/Files.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace atomcheck {
namespace {

Expected<Outcome> inspect(const Arguments &CompilerFlags);

Subcommand Sub("inspect",
               "Tell what each atomic of a file, project or binary became on each target",
               "  atomcheck inspect kernel.hip --arch gfx90a,gfx942 --fixes\n"
               "  atomcheck inspect kernel.cu --arch sm_90 --show isa -- -Iinclude\n"
               "  atomcheck inspect libcusparse.so --arch sm_90\n"
               "  atomcheck inspect -p build --baseline atomics.json\n",
               inspect);
auto Inputs = Sub.make<cl::list<std::string>>("INPUT... [-- COMPILER_FLAGS]", cl::Positional);
ToolchainOptions Tools(Sub);
OutputOptions Output(Sub);
ShowOption Show(Sub);
auto Project = Sub.option<std::string>(
    "p", "BUILD_DIR", "Take files, compilers and flags from compile_commands.json");
auto Fixes = Sub.flag("fixes", "Recompile to find the flags that remove each loop");
auto Runtime = Sub.flag("runtime", "Also list the atomics of the vendor's runtime library");
auto FailOn = Sub.list("fail-on", "Exit with 1 on these lowerings or rules, or on any 'warning'");
auto BaselinePath =
    Sub.option<std::string>("baseline", "FILE", "Fail only on what this JSON report does not have");
auto ShardText = Sub.option<std::string>(
    "shard", "I/N", "Do one part of the jobs; give the JSON reports as inputs to merge them");
auto CacheDirectory =
    Sub.option<std::string>("cache", "DIR", "Where to keep results (default: ~/.cache/atomcheck)");
auto NoCache = Sub.flag("no-cache", "Neither use nor keep results");
auto Kernel =
    Sub.option<std::string>("kernel", "TEXT", "Keep only the kernels whose names hold this text");
auto All = Sub.flag("all", "List every site of a large binary after its summary");
auto Exhaustive = Sub.flag("exhaustive", "Decode every instruction of a binary; slow");

InspectOptions options() {
  InspectOptions Options{Output.needs(Show.listings()), Fixes, CacheDirectory, Tools.Jobs};
  if (SmallString<128> Home; NoCache)
    Options.CacheDirectory.clear();
  else if (CacheDirectory.empty() && sys::path::cache_directory(Home))
    Options.CacheDirectory = (Home + "/atomcheck").str();
  return Options;
}

/// With `-p`, inputs choose among the project's files; a folder chooses all below it.
Error planProject(JobPlanner &P) {
  Expected<std::vector<ProjectFile>> Files = loadProject(Project);
  if (!Files)
    return Files.takeError();
  auto Chooses = [](StringRef Input, const ProjectFile &File) {
    return StringRef(File.Source + "/").starts_with(absolutePath(Input) + "/");
  };
  for (const std::string &Input : Inputs)
    if (none_of(*Files, [&](const ProjectFile &File) { return Chooses(Input, File); }))
      return fail("the compilation database has no HIP or CUDA command for '" + Input + "'");
  for (const ProjectFile &File : *Files)
    if (Inputs.empty() || any_of(Inputs, [&](StringRef Input) { return Chooses(Input, File); }))
      P.addProjectFile(File);
  return Error::success();
}

Expected<Report> gather(const Arguments &CompilerFlags) {
  Arguments Archs;
  Shard Part;
  if (Error E = Tools.archs().moveInto(Archs))
    return E;
  if (Error E = Shard::parse(ShardText).moveInto(Part))
    return E;
  JobPlanner P([](StringRef Own) { return Tools.compiler(Own); }, Archs, CompilerFlags);
  std::vector<Report> Saved;
  Arguments Binaries;
  if (!Project.empty()) {
    if (Error E = planProject(P))
      return E;
  } else {
    for (const std::string &Input : Inputs) {
      if (isBinaryInput(Input))
        Binaries.push_back(Input);
      else if (!StringRef(Input).ends_with(".json"))
        P.addFile(Input);
      else if (Error E = loadReport(Input).moveInto(Saved.emplace_back()))
        return E;
    }
  }

  Report R;
  if (Error E = mergeReports(std::move(Saved)).moveInto(R))
    return E;
  if (P.Jobs.empty() && !P.Outline.Skips.empty())
    return fail("nothing to inspect: " + P.Outline.Skips.front().Message);
  if (!Binaries.empty() && !ShardText.empty())
    return fail("--shard divides compiles, and a binary has none; inspect it by itself");
  Part.select(P.Jobs, P.Outline);
  R.append(std::move(P.Outline));
  R.append(inspectAll(P.Jobs, options()));
  R.append(inspectBinaries(Binaries,
                           {Archs, options().Listings.has(Listing::Isa), Exhaustive, Tools.Jobs}));
  return R;
}

/// A JSON report may take the place of one that was merged into it, or of its baseline.
Arguments filesToSpare() {
  Arguments Files = {Project, Project + "/compile_commands.json"};
  copy_if(Inputs, std::back_inserter(Files),
          [](StringRef Input) { return Output.As != Format::Json || !Input.ends_with(".json"); });
  if (Output.As != Format::Json)
    Files.push_back(BaselinePath);
  return Files;
}

Error keepChosenKernels(Report &R) {
  erase_if(R.Sites, [](const Site &S) { return !StringRef(S.Kernel).contains(Kernel); });
  if (R.Sites.empty() && R.Errors.empty())
    return fail("no kernel with an atomic has '" + Kernel + "' in its name");
  std::set<Frame> Lines;
  for (const Site &S : R.Sites)
    for (const Frame &F : S.Where)
      Lines.insert({F.File, F.Line});
  erase_if(R.Findings,
           [&](const Finding &F) { return F.At.Line && !Lines.contains({F.At.File, F.At.Line}); });
  return Error::success();
}

Expected<Outcome> inspect(const Arguments &CompilerFlags) {
  if (Inputs.empty() && Project.empty())
    return fail("name a file to inspect, or a build folder with -p");
  if (Error E = Output.check(filesToSpare()))
    return E;
  Gate G;
  Report Baseline, R;
  if (Error E = Gate::parse(FailOn.empty() && !BaselinePath.empty()
                                ? Arguments{"cas-loop"}
                                : Arguments(FailOn.begin(), FailOn.end()))
                    .moveInto(G))
    return E;
  if (!BaselinePath.empty())
    if (Error E = loadReport(BaselinePath).moveInto(Baseline))
      return E;
  if (Error E = gather(CompilerFlags).moveInto(R))
    return E;
  if (!Runtime)
    erase_if(R.Sites, [](const Site &S) { return S.InRuntime; });
  if (!Kernel.empty())
    if (Error E = keepChosenKernels(R))
      return E;
  R.normalise();
  G.apply(R, Baseline);
  return Output.finish(R, Show.listings(), All);
}

} // namespace
} // namespace atomcheck
