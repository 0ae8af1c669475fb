// atomcheck-runner: runs a plan that `atomcheck run --plan` wrote, on this machine's GPU.
#include "Supervisor.h"

#include "Support/Error.h"
#include "Support/Files.h"
#include "Support/Help.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace atomcheck;
using namespace atomcheck::runtime;

namespace {

enum class Format : uint8_t { Text, Json };
constexpr unsigned MostUpdates = 1 << 24;

cl::OptionCategory Category("atomcheck-runner options");
cl::opt<std::string> Folder(cl::Positional, cl::desc("PLAN_FOLDER"), cl::cat(Category));
cl::opt<std::string> Probe("probe", cl::desc("List the GPUs, or those of one kind; fail if none"),
                           cl::value_desc("cuda|hip"), cl::ValueOptional, cl::cat(Category));
cl::opt<Format> As("format", cl::desc("The form of the report"),
                   cl::values(clEnumValN(Format::Text, "text", "for people (default)"),
                              clEnumValN(Format::Json, "json", "for programs")),
                   cl::cat(Category));
cl::opt<bool> Verbose("verbose", cl::desc("List the catalogue's cases that did not fail, too"),
                      cl::cat(Category));
cl::opt<bool> Time("time", cl::desc("Also measure throughput at each level of contention"),
                   cl::cat(Category));
cl::opt<unsigned> Updates("updates", cl::desc("Updates in one timed launch (default: 262144)"),
                          cl::value_desc("N"), cl::init(RunnerOptions().Updates),
                          cl::cat(Category));
cl::opt<unsigned> Limit("limit", cl::desc("Time limit for one launch (default: 10)"),
                        cl::value_desc("SECONDS"), cl::init(RunnerOptions().LimitSeconds),
                        cl::cat(Category));
cl::opt<std::string> Library("library", cl::desc("The CUDA driver or HIP runtime to load"),
                             cl::value_desc("PATH"), cl::cat(Category));

cl::extrahelp Examples("\nEXAMPLES:\n"
                       "  atomcheck-runner --probe\n"
                       "  atomcheck-runner plan --time\n");

Expected<int> probe() {
  SmallVector<std::string> Problems;
  bool Found = false;
  for (Vendor V : {Vendor::NVIDIA, Vendor::AMD}) {
    if (!Probe.empty() && Probe != gpuKind(V))
      continue;
    Expected<std::unique_ptr<Gpu>> G = Gpu::open(V, Library);
    if (!G) {
      Problems.push_back("no " + gpuKind(V).str() + " device: " + toString(G.takeError()));
      continue;
    }
    Found = true;
    for (const Gpu::Description &Device : (*G)->devices())
      outs() << gpuKind(V) << ' ' << Device.Arch << ' ' << Device.Name << '\n';
  }
  if (Found)
    return 0;
  return fail(Problems.empty() ? "--probe takes cuda or hip" : join(Problems, "; "));
}

Expected<int> run() {
  if (Folder.empty())
    return fail("name the folder that atomcheck run --plan wrote");
  if (!Limit || !Updates || Updates > MostUpdates)
    return fail("--limit must be at least 1, and --updates from 1 to " + Twine(MostUpdates));
  Expected<Plan> P = Plan::load(Folder);
  if (!P)
    return P.takeError();
  Expected<RunReport> R = runPlan(*P, {Folder, Library, Limit, Time, Updates});
  if (!R)
    return R.takeError();
  if (Error E = printToFile("-", [&](raw_ostream &OS) {
        As == Format::Json ? R->printJson(OS) : R->print(OS, Verbose);
      }))
    return E;
  return R->exitStatus();
}

} // namespace

int main(int Argc, char **Argv) {
  showOnly(Category);
  cl::SetVersionPrinter([](raw_ostream &OS) { OS << "atomcheck-runner " ATOMCHECK_VERSION "\n"; });
  if (!cl::ParseCommandLineOptions(Argc, Argv, "Runs a plan of atomics on a GPU\n", &errs()))
    return 2;
  Expected<int> Status = Probe.getNumOccurrences() ? probe() : run();
  if (Status)
    return *Status;
  WithColor::error(errs(), "atomcheck-runner", true) << toString(Status.takeError()) << '\n';
  return 2;
}
