// atomcheck run
#include "Runtime/Harness/Run.h"

#include "HelperOptions.h"
#include "Output.h"
#include "Toolchain/Project.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace atomcheck::runtime {
namespace {

Expected<Outcome> run(const Arguments &CompilerFlags);

Subcommand Sub("run", "Execute atomics, and check their results against a reference model",
               "  atomcheck run helpers.cu --function my_add --op add\n"
               "  atomcheck run helpers.hip --function lo --op min --function hi --op max\n"
               "  atomcheck run -p build src/atomics.h --function my_max --op max\n"
               "  atomcheck run --arch gfx942 --op add --type f16\n"
               "  atomcheck run --device cuda --plan plan && atomcheck-runner plan\n",
               run);
ToolchainOptions Tools(Sub);
FilterOptions Filters(Sub);
OutputOptions Output(Sub);

enum class Where : uint8_t { Cpu, Cuda, Hip };

auto File = Sub.make<cl::opt<std::string>>("[FILE]", cl::Positional);
HelperOptions Chosen(Sub, Filters);
auto Project = Sub.option<std::string>(
    "p", "BUILD_DIR", "Take FILE's compiler, flags and targets from compile_commands.json");
auto Device =
    Sub.option<Where>("device", "", "Where to run", cl::init(Where::Cpu),
                      cl::values(clEnumValN(Where::Cpu, "cpu", "step through IR (default)"),
                                 clEnumValN(Where::Cuda, "cuda", "an NVIDIA GPU"),
                                 clEnumValN(Where::Hip, "hip", "an AMD GPU")));
auto PlanFolder =
    Sub.option<std::string>("plan", "DIR", "Write a folder for atomcheck-runner; launch nothing");
auto Time = Sub.flag("time", "On a GPU, also measure throughput at each level of contention");
auto GatePath = Sub.option<std::string>(
    "gate-compiler", "PATH",
    "The Clang whose build of a helper must end on the CPU before a launch");
auto NoGate = Sub.flag("no-gate", "Launch helpers that were not seen to end on the CPU");
auto Preemptions = Sub.option<unsigned>("preemptions", "N", "The bound on preemptions (default: 3)",
                                        cl::init(ExploreOptions().Preemptions));
auto Random = Sub.option<unsigned>("random", "N", "Random schedules for each trial (default: 20)",
                                   cl::init(ExploreOptions().RandomSchedules));
auto Seed =
    Sub.option<unsigned>("seed", "N", "For random values and schedules (default: 1)", cl::init(1));
auto Replay =
    Sub.option<std::string>("replay", "TRIAL:THREADS", "Run one schedule, as a failure names it");
auto Strict = Sub.flag("strict", "Fail on the reference compiler's known faults too");
auto Verbose = Sub.flag("verbose", "List the catalogue's cases that did not fail, too");

/// What the command line and the project say of how to compile.
struct Setting {
  Compiler C;
  Arguments Archs, OwnFlags;
  ProjectFile Entry;

  /// nvcc's flags go to Clang too, where that is its gate.
  Arguments ownFlagsFor(const Compiler &Other) const {
    return C.IsNvcc == Other.IsNvcc ? OwnFlags : portableFlags(OwnFlags);
  }
};

StringRef gpuKind() { return Device == Where::Hip ? "hip" : "cuda"; }

Expected<Arguments> archs(const Compiler &C, const ProjectFile &Entry) {
  Expected<Arguments> Archs = Tools.archs();
  if (!Archs)
    return Archs;
  if (Archs->empty() && (Device == Where::Cpu || !PlanFolder.empty()))
    *Archs = Entry.Archs;
  for (const std::string &Arch : *Archs) {
    if (Error E = lookupTarget(Arch).takeError())
      return E;
    if (Device != Where::Cpu && findTarget(Arch)->isAMD() != (Device == Where::Hip))
      return fail("--device " + gpuKind() + " cannot run code for " + Arch);
    if (!C.knows(*findTarget(Arch)))
      return fail(C.title() + " does not know the target " + Arch);
  }
  if (Device != Where::Cpu && PlanFolder.empty()) {
    Expected<std::string> Present = probeGpu(C, gpuKind());
    if (!Present)
      return Present.takeError();
    if (Archs->empty())
      Archs->push_back(*Present);
    if (Error E = lookupTarget(Archs->front()).takeError())
      return E;
  }
  if (!Archs->empty())
    return Archs;
  bool IsHip =
      Project.empty() ? StringRef(File).ends_with_insensitive(".hip") : Entry.For == Vendor::AMD;
  bool IsCuda = Project.empty() ? StringRef(File).ends_with_insensitive(".cu") : !IsHip;
  if (Device == Where::Cuda || C.IsNvcc || (Device == Where::Cpu && IsCuda))
    return defaultTargets(Default::Run, {Vendor::NVIDIA});
  if (Device == Where::Hip || IsHip)
    return defaultTargets(Default::Run, {Vendor::AMD});
  return defaultTargets(Default::Run);
}

Expected<Setting> setting(const Arguments &CompilerFlags) {
  Setting S{.OwnFlags = CompilerFlags};
  if (!Project.empty())
    if (Error E = findEntry(Project, File).moveInto(S.Entry))
      return E;
  // nvcc shows no IR to step through.
  bool NeedsClang = S.Entry.ByNvcc && Device == Where::Cpu && PlanFolder.empty();
  if (Error E = Tools.compiler(NeedsClang ? "" : S.Entry.CompilerPath).moveInto(S.C))
    return E;
  if (Error E = archs(S.C, S.Entry).moveInto(S.Archs))
    return E;
  return S;
}

Expected<std::vector<Batch>> batches(const Compiler &C, const Setting &S) {
  Arguments Flags = S.Entry.flagsFor(C.IsNvcc);
  append_range(Flags, S.ownFlagsFor(C));
  std::vector<Batch> All;
  if (!File.empty()) {
    Expected<std::vector<Helper>> Helpers = Chosen.helpers();
    if (!Helpers)
      return Helpers.takeError();
    for (const std::string &Arch : S.Archs)
      if (Error E = helperBatch(C, {File, Arch, Flags, S.Entry.Directory}, *Helpers)
                        .moveInto(All.emplace_back()))
        return E;
    return All;
  }
  Expected<CaseFilter> Filter = Filters.filter();
  if (!Filter)
    return Filter.takeError();
  for (const std::string &Arch : S.Archs)
    append_range(All, catalogueBatches(C, Arch, *Filter, Flags, Strict));
  if (All.empty())
    return fail("no case of the catalogue fits these filters and targets");
  return All;
}

Expected<RunReport> onCpu(const Compiler &C, const Setting &S) {
  RunOptions Options{{Preemptions, Random, Seed}, Tools.Jobs, {"atomcheck", "run"}};
  Options.Search.Replay = Schedule::parse(Replay);
  if (!Replay.empty() && !Options.Search.Replay)
    return fail("'" + Replay + "' names no schedule; write TRIAL:THREADS, such as 412:0110");
  if (!File.empty())
    Options.Before.push_back(File);
  if (Seed != 1)
    Options.After = {"--seed", utostr(Seed)};
  if (!Tools.CompilerPath.empty())
    Options.After.insert(Options.After.end(), {"--compiler", C.Path});
  if (!Project.empty())
    Options.After.insert(Options.After.end(), {"-p", Project});
  if (!S.OwnFlags.empty())
    Options.After.push_back("--");
  append_range(Options.After, S.ownFlagsFor(C));
  Expected<std::vector<Batch>> Batches = batches(C, S);
  if (!Batches)
    return Batches.takeError();
  return runOnCpu(C, *Batches, Options);
}

Expected<RunReport> onGpu(const Compiler &C, const Setting &S) {
  Expected<std::vector<Batch>> Batches = batches(C, S);
  if (!Batches)
    return Batches.takeError();
  GpuOptions Options{PlanFolder, Seed, Tools.Jobs, Time, !File.empty()};
  if (Options.OfHelpers && !NoGate) {
    Expected<Compiler> Gate = C.IsNvcc || !GatePath.empty() ? Compiler::find(GatePath) : C;
    if (!Gate)
      return Gate.takeError();
    if (Error E = onCpu(*Gate, S).moveInto(Options.Gate))
      return E;
  }
  return runOnGpu(C, *Batches, Options);
}

Expected<Outcome> run(const Arguments &CompilerFlags) {
  bool ForGpu = Device != Where::Cpu || !PlanFolder.empty();
  if (File.empty() && !Project.empty())
    return fail("-p is for a FILE and its --function");
  if (File.empty() != Chosen.Functions.empty())
    return fail("a FILE and --function go together; with neither, the catalogue runs");
  if (Output.As != Format::Text && Output.As != Format::Json)
    return fail("run reports as text or json");
  if (Time && (Device == Where::Cpu || !PlanFolder.empty()))
    return fail("--time needs --device cuda or hip; for a plan, pass it to atomcheck-runner");
  if (ForGpu && !Replay.empty())
    return fail("--replay is for the CPU");
  Setting S;
  RunReport R;
  if (Error E = Output.check(File.getValue()))
    return E;
  if (Error E = setting(CompilerFlags).moveInto(S))
    return E;
  if (Error E = (ForGpu ? onGpu : onCpu)(S.C, S).moveInto(R))
    return E;
  R.OfHelpers = !File.empty();
  if (Error E = Output.write([&](raw_ostream &OS) {
        Output.As == Format::Json ? R.printJson(OS)
                                  : R.print(OS, Verbose || !Filters.CaseId.empty());
      }))
    return E;
  return PlanFolder.empty() || R.count(Status::Failed) ? Outcome(R.exitStatus()) : Outcome::Passed;
}

} // namespace
} // namespace atomcheck::runtime
