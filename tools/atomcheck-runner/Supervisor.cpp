// A kernel that faults leaves its process unable to use the GPU, and one that hangs can be stopped
// only by ending the process. So only children load a driver. Each sends one line of JSON for each
// entry: a verdict, or a string if the job cannot be done.
#include "Supervisor.h"

#include "Runtime/Oracle/Json.h"
#include "Support/Error.h"
#include "Support/Strings.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

#include <chrono>
#include <csignal>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace atomcheck::runtime {
namespace {

Vendor vendorOf(const PlanEntry &Entry) { return findTarget(Entry.Arch)->vendor(); }

/// Works through the entries from `First` until the vendor changes or the device is lost.
Error work(const Plan &P, size_t First, const RunnerOptions &Options, raw_ostream &OS) {
  Vendor Maker = vendorOf(P.Entries[First]);
  Expected<std::unique_ptr<Gpu>> Opened = Gpu::open(Maker, Options.Library);
  std::string Absent;
  std::optional<Launcher> L;
  if (!Opened) {
    Absent = formatv("no {0} device: {1}", gpuKind(Maker), toString(Opened.takeError()));
  } else {
    if (Error E = (*Opened)->activate())
      return E;
    L.emplace(**Opened, Options, P.Seed);
    OS << json::Value(json::Array{(*Opened)->devices()[0].Name}) << '\n';
    OS.flush();
  }
  for (const PlanEntry &Entry : drop_begin(P.Entries, First)) {
    if (vendorOf(Entry) != Maker)
      break;
    Verdict V{.Note = Entry.Withheld.empty() ? Absent : Entry.Withheld};
    if (Error E = V.Note.empty() ? L->run(Entry).moveInto(V) : Error::success())
      return fail(Entry.Name + ": " + toString(std::move(E)));
    OS << toJSON(V) << '\n';
    OS.flush();
    if (V.has(Fault::Device))
      break;
  }
  return Error::success();
}

struct Ended {
  SmallString<0> Lines;
  int Status = 0;
};

Expected<Ended> inChild(function_ref<Error(raw_ostream &)> Work) {
  int Pipe[2];
  pid_t Child = pipe(Pipe) ? -1 : fork();
  if (Child < 0)
    return errorCodeToError(errnoAsErrorCode());
  if (!Child) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    close(Pipe[0]);
    // A kernel's printf must not end up in the report.
    dup2(STDERR_FILENO, STDOUT_FILENO);
    signal(SIGALRM, SIG_DFL);
    raw_fd_ostream OS(Pipe[1], false);
    if (Error E = Work(OS))
      OS << json::Value(jsonText(toString(std::move(E)))) << '\n';
    OS.flush();
    _exit(0);
  }
  close(Pipe[1]);
  Ended Result;
  Error Unread = sys::fs::readNativeFileToEOF(Pipe[0], Result.Lines);
  close(Pipe[0]);
  if (waitpid(Child, &Result.Status, 0) < 0)
    Unread = joinErrors(std::move(Unread), errorCodeToError(errnoAsErrorCode()));
  if (Unread)
    return Unread;
  return Result;
}

/// Adds the child's verdicts to the report. Returns the name of its device, if it got that far.
Expected<std::string> collect(StringRef Lines, RunReport &R) {
  std::string Device;
  for (StringRef Line : split(Lines.take_front(Lines.rfind('\n') + 1), '\n')) {
    if (Line.empty())
      continue;
    Expected<json::Value> Message = json::parse(Line);
    if (!Message)
      return Message.takeError();
    if (std::optional<StringRef> Problem = Message->getAsString())
      return fail(*Problem);
    json::Path::Root Root;
    if (const json::Array *Named = Message->getAsArray())
      Device = Named->front().getAsString().value_or("");
    else if (!fromJSON(*Message, R.Verdicts.emplace_back(), Root))
      return Root.getError();
  }
  return Device;
}

} // namespace

Expected<RunReport> runPlan(const Plan &P, const RunnerOptions &Options) {
  RunReport R{.Compiler = P.Compiler, .OfHelpers = P.OfHelpers};
  auto Began = std::chrono::steady_clock::now();
  SmallVector<std::string> Devices;
  while (R.Verdicts.size() < P.Entries.size()) {
    size_t First = R.Verdicts.size();
    Ended Child;
    std::string Device;
    if (Error E =
            inChild([&](raw_ostream &OS) { return work(P, First, Options, OS); }).moveInto(Child))
      return E;
    if (Error E = collect(Child.Lines, R).moveInto(Device))
      return E;
    if (!Device.empty() && !is_contained(Devices, Device))
      Devices.push_back(Device);
    if (!Child.Status || R.Verdicts.size() == P.Entries.size())
      continue;
    if (Device.empty())
      return fail("the GPU's library crashed as it started");
    // HIP aborts the process on a fault, where CUDA returns an error.
    int Signal = WIFSIGNALED(Child.Status) ? WTERMSIG(Child.Status) : 0;
    R.Verdicts.emplace_back().add(
        Signal == SIGALRM
            ? Failure{Fault::Hang, formatv("no end within {0} s", Options.LimitSeconds)}
            : Failure{Fault::Device, formatv("the process that launched it died of {0}",
                                             Signal ? strsignal(Signal) : "an error")});
  }
  for (auto [V, Entry] : zip(R.Verdicts, P.Entries)) {
    V.excuse(Entry.Known);
    V.Name = Entry.Name;
    V.Device = gpuKind(vendorOf(Entry)).str() + " " + Entry.Arch;
  }
  std::chrono::duration<double> Took = std::chrono::steady_clock::now() - Began;
  size_t Launched = R.Verdicts.size() - R.count(Status::NotRun);
  if (Launched)
    R.Notes.push_back(formatv("{0} kernels ran on {1} in {2:f2} s, the driver's start included",
                              Launched, join(Devices, " and "), Took.count()));
  return R;
}

} // namespace atomcheck::runtime
