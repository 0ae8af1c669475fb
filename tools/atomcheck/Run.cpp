// atomcheck run
#include "Runtime/Harness/Run.h"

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
               "  atomcheck run --arch gfx942 --op add --type f16\n"
               "  atomcheck run --device cuda --plan plan && atomcheck-runner plan\n",
               run);
ToolchainOptions Tools(Sub);
FilterOptions Filters(Sub);
OutputOptions Output(Sub);

enum class Where : uint8_t { Cpu, Cuda, Hip };

auto File = Sub.make<cl::opt<std::string>>("[FILE]", cl::Positional);
auto Functions = Sub.make<cl::list<std::string>>(
    "A function of FILE; the --op, --type and --space after it are for it", "function",
    cl::value_desc("NAME"));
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
auto NoNaNNeighbours = Sub.flag("no-nan-neighbours", "Never put a NaN beside a helper's element");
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

/// The option's values between a run of `--function`s and the next; or else those before the first.
Arguments valuesFor(size_t Index, const cl::list<std::string> &Option) {
  auto Between = [&](const cl::list<std::string> &List, size_t After) {
    Arguments Values;
    for (size_t I = 0; I < List.size(); ++I)
      if ((!After || List.getPosition(I) > Functions.getPosition(After - 1)) &&
          (After == Functions.size() || List.getPosition(I) < Functions.getPosition(After)))
        Values.push_back(List[I]);
    return Values;
  };
  size_t End = Index + 1;
  while (End < Functions.size() && Between(Filters.Ops, End).empty() &&
         Between(Filters.Types, End).empty() && Between(Filters.Spaces, End).empty())
    ++End;
  Arguments Own = Between(Option, End);
  return Own.empty() ? Between(Option, 0) : Own;
}

Expected<std::vector<Helper>> helpers() {
  if (!Filters.CaseId.empty() || !Filters.Spellings.empty() || !Filters.Scopes.empty() ||
      !Filters.Orderings.empty() || !Filters.Usages.empty() || !Filters.Modes.empty())
    return fail("of the catalogue's filters, only --op, --type and --space go with a FILE");
  std::vector<Helper> All;
  for (auto [Index, Name] : enumerate(Functions)) {
    Arguments Ops = valuesFor(Index, Filters.Ops), Spaces = valuesFor(Index, Filters.Spaces);
    Op Operation = Ops.size() == 1 ? parse<Op>(Ops[0]).value_or(Op::Unknown) : Op::Unknown;
    if (!isDefined(Operation, Shape()))
      return fail("--function " + Name + " needs one --op, out of " +
                  join(enumNames(Op()).drop_front().drop_back(), ", "));
    for (const std::string &Word : Spaces.empty() ? Arguments{"global"} : Spaces) {
      Space Memory = parse<Space>(Word).value_or(Space::Unknown);
      if (Memory == Space::Unknown)
        return fail("unknown --space '" + Word + "'; choose from global, shared, generic, private");
      All.push_back({Name, Operation, Memory, valuesFor(Index, Filters.Types), !NoNaNNeighbours});
    }
  }
  return All;
}

StringRef gpuKind() { return Device == Where::Hip ? "hip" : "cuda"; }

Expected<Arguments> archs(const Compiler &C) {
  Expected<Arguments> Archs = Tools.archs();
  if (!Archs)
    return Archs;
  for (const std::string &Arch : *Archs) {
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
  bool OnCpu = Device == Where::Cpu;
  if (Device == Where::Cuda || C.IsNvcc || (OnCpu && StringRef(File).ends_with(".cu")))
    return Arguments{"sm_90"};
  if (Device == Where::Hip || StringRef(File).ends_with(".hip"))
    return Arguments{"gfx90a", "gfx942"};
  return Arguments{"gfx90a", "gfx942", "sm_90"};
}

Expected<std::vector<Batch>> batches(const Compiler &C, const Arguments &Archs,
                                     const Arguments &Flags) {
  std::vector<Batch> All;
  if (!File.empty()) {
    Expected<std::vector<Helper>> Helpers = helpers();
    if (!Helpers)
      return Helpers.takeError();
    for (const std::string &Arch : Archs)
      if (Error E = helperBatch(C, Arch, File, *Helpers, Flags).moveInto(All.emplace_back()))
        return E;
    return All;
  }
  Expected<CaseFilter> Filter = Filters.filter();
  if (!Filter)
    return Filter.takeError();
  for (const std::string &Arch : Archs)
    append_range(All, catalogueBatches(C, Arch, *Filter, Flags, Strict));
  if (All.empty())
    return fail("no case of the catalogue fits these filters and targets");
  return All;
}

Expected<RunReport> onCpu(const Compiler &C, const Arguments &Archs, const Arguments &Flags) {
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
  if (!Flags.empty())
    Options.After.push_back("--");
  append_range(Options.After, Flags);
  Expected<std::vector<Batch>> Batches = batches(C, Archs, Flags);
  if (!Batches)
    return Batches.takeError();
  return runOnCpu(C, *Batches, Options);
}

Expected<RunReport> onGpu(const Compiler &C, const Arguments &Archs, const Arguments &Flags) {
  Expected<std::vector<Batch>> Batches = batches(C, Archs, Flags);
  if (!Batches)
    return Batches.takeError();
  GpuOptions Options{PlanFolder, Seed, Tools.Jobs, Time, !File.empty()};
  if (Options.OfHelpers && !NoGate) {
    Expected<Compiler> Gate = C.IsNvcc || !GatePath.empty() ? Compiler::find(GatePath) : C;
    if (!Gate)
      return Gate.takeError();
    if (Error E =
            onCpu(*Gate, Archs, C.IsNvcc ? portableFlags(Flags) : Flags).moveInto(Options.Gate))
      return E;
  }
  return runOnGpu(C, *Batches, Options);
}

Expected<Outcome> run(const Arguments &CompilerFlags) {
  bool ForGpu = Device != Where::Cpu || !PlanFolder.empty();
  if (File.empty() != Functions.empty())
    return fail("a FILE and --function go together; with neither, the catalogue runs");
  if (Output.As != Format::Text && Output.As != Format::Json)
    return fail("run reports as text or json");
  if (Time && (Device == Where::Cpu || !PlanFolder.empty()))
    return fail("--time needs --device cuda or hip; for a plan, pass it to atomcheck-runner");
  if (ForGpu && !Replay.empty())
    return fail("--replay is for the CPU");
  Compiler C;
  Arguments Archs;
  RunReport R;
  if (Error E = Output.check(File.getValue()))
    return E;
  if (Error E = Tools.compiler().moveInto(C))
    return E;
  if (Error E = archs(C).moveInto(Archs))
    return E;
  if (Error E = (ForGpu ? onGpu : onCpu)(C, Archs, CompilerFlags).moveInto(R))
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
