// Writes a plan, holds back what may not end, and hands the rest to atomcheck-runner.
#include "Runtime/Harness/Run.h"

#include "Runtime/Oracle/Json.h"
#include "Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace atomcheck::runtime {

static void withholdEndless(Plan &P, const RunReport &OnCpu) {
  for (PlanEntry &Entry : P.Entries) {
    // Where the IR could not be read, a verdict names the helper but not its type.
    auto Seen = find_if(OnCpu.Verdicts, [&](const Verdict &V) {
      return V.Device == "cpu " + Entry.Arch &&
             (V.Name == Entry.Name || StringRef(Entry.Name).starts_with(V.Name + " "));
    });
    if (!Entry.Withheld.empty())
      continue;
    if (Seen == OnCpu.Verdicts.end())
      Entry.Withheld = "it was not seen to end on the CPU";
    else if (Seen->has(Fault::Hang))
      Entry.Withheld = "it does not end on the CPU";
    else if (Seen->Status != Status::Passed && !Seen->Note.empty())
      Entry.Withheld = "it was not seen to end on the CPU: " + Seen->Note;
  }
}

/// The runner's report. It prints none only where it could not do its job.
static Expected<std::string> callRunner(const Compiler &C, const Arguments &Args) {
  Command Runner{{C.Kits.Prefix + "/bin/atomcheck-runner"}};
  append_range(Runner.Args, Args);
  // The runner has its own limit for each kernel.
  Runner.TimeoutSeconds = 7 * 24 * 3600;
  Expected<ProcessResult> Ran = runProcess(Runner);
  if (!Ran)
    return Ran.takeError();
  if (!Ran->Out.empty())
    return Ran->Out;
  StringRef Problem = StringRef(Ran->Err).trim();
  Problem.consume_front("atomcheck-runner: error: ");
  return fail(Problem.empty() ? "atomcheck-runner ended without a report" : Problem);
}

Expected<std::string> probeGpu(const Compiler &C, StringRef Kind) {
  Expected<std::string> Devices = callRunner(C, {"--probe=" + Kind.str()});
  if (!Devices)
    return Devices;
  return getToken(getToken(*Devices).second).first.str();
}

static Error launch(const Compiler &C, StringRef Folder, bool Time, RunReport &R) {
  Expected<std::string> Text =
      callRunner(C, {Folder.str(), "--format=json", Time ? "--time" : "--time=false"});
  if (!Text)
    return Text.takeError();
  Expected<RunReport> Launched = json::parse<RunReport>(*Text);
  if (!Launched)
    return Launched.takeError();
  append_range(R.Verdicts, Launched->Verdicts);
  append_range(R.Notes, Launched->Notes);
  return Error::success();
}

Expected<RunReport> runOnGpu(const Compiler &C, ArrayRef<Batch> Batches,
                             const GpuOptions &Options) {
  std::unique_ptr<TempDir> Scratch;
  if (Error E = TempDir::create().moveInto(Scratch))
    return E;
  bool Launches = Options.PlanFolder.empty();
  std::string Folder = Launches ? Scratch->path() : Options.PlanFolder;
  if (std::error_code Problem = sys::fs::create_directories(Folder))
    return fail("cannot make the folder '" + Folder + "': " + Problem.message());
  if (Error E = checkWritable(Folder + "/" + Plan::FileName.str()))
    return E;

  RunReport R{C.title()};
  Plan P;
  if (Error E = compilePlan(C, Batches, Options.Jobs, R.Notes).moveInto(P))
    return E;
  P.Seed = Options.Seed;
  P.OfHelpers = Options.OfHelpers;
  if (const std::optional<RunReport> &Gate = Options.Gate) {
    withholdEndless(P, *Gate);
    for (const Verdict &V : Gate->Verdicts)
      if (V.Status != Status::NotRun)
        R.Verdicts.emplace_back(V).Device +=
            Gate->Compiler == R.Compiler ? "" : " (gate: " + Gate->Compiler + ")";
  }
  if (Error E = P.save(Folder))
    return E;
  if (Launches) {
    if (Error E = launch(C, Folder, Options.Time, R))
      return E;
    return R;
  }
  size_t Withheld = count_if(P.Entries, [](const PlanEntry &E) { return !E.Withheld.empty(); });
  R.Notes.push_back("wrote a plan of " + utostr(P.Entries.size() - Withheld) + " kernels to " +
                    Folder + ", with " + utostr(Withheld) + " more withheld; none was launched");
  return R;
}

} // namespace atomcheck::runtime
