// The text report of a run.
#include "Runtime/Oracle/RunReport.h"
#include "Support/Strings.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace atomcheck::runtime {

static void printVerdict(raw_ostream &OS, const Verdict &V) {
  std::string Title = printable(V.Name + " on " + V.Device);
  if (V.Status == Status::NotRun)
    OS << "NOT RUN " << Title << ": " << printable(V.Note) << '\n';
  if (V.Status == Status::Passed) {
    OS << "PASS " << Title << ": " << V.Trials << " trials";
    if (V.Schedules)
      OS << ", " << V.Schedules << " schedules";
    OS << (V.Note.empty() ? "" : "; ") << printable(V.Note) << '\n';
  }
  for (const Failure &F : V.Failures) {
    OS << (V.Status == Status::Known ? "KNOWN " : "FAIL ") << Title << ": " << name(F.Kind) << ": "
       << printable(F.Summary) << '\n';
    for (StringRef Line : split(F.Trace, '\n'))
      if (!Line.empty())
        OS << "    " << printable(Line) << '\n';
    if (!F.Replay.empty())
      OS << "    replay: " << printable(F.Replay) << '\n';
  }
  for (const Timing &T : V.Timings)
    OS << formatv("    {0,8} updates on {1,8} addresses: {2,9:f4} ms, {3,9:f2} million a second\n",
                  T.Updates, T.Addresses, T.Milliseconds, double(T.Updates) / T.Milliseconds / 1e3);
}

void RunReport::print(raw_ostream &OS, bool Verbose) const {
  struct Tally {
    unsigned ByStatus[4] = {};
    MapVector<StringRef, unsigned> Reasons, Known;
  };
  MapVector<StringRef, Tally> Devices;
  bool ListsAll = Verbose || OfHelpers;
  for (const Verdict &V : Verdicts) {
    if (ListsAll || V.Status == Status::Failed || !V.Timings.empty())
      printVerdict(OS, V);
    Tally &T = Devices[V.Device];
    ++T.ByStatus[unsigned(V.Status)];
    if (V.Status == Status::NotRun && !ListsAll)
      ++T.Reasons[V.Note];
    if (V.Status == Status::Known)
      ++T.Known[V.Note];
  }
  for (const auto &[Device, T] : Devices) {
    auto [NotRun, Passed, Failed, Known] = T.ByStatus;
    OS << formatv("{0}, {1}: {2} run, {3} passed, {4} failed, {5} not run\n", Device, Compiler,
                  Passed + Failed + Known, Passed, Failed, NotRun);
    for (auto [Summary, Count] : T.Known)
      OS << formatv("    {0} show a known fault, which fails under --strict: {1}\n", Count,
                    Summary);
    for (auto [Reason, Count] : T.Reasons)
      OS << formatv("    {0} not run: {1}\n", Count, printable(Reason));
  }
  for (const std::string &Note : Notes)
    OS << "note: " << printable(Note) << '\n';
}

} // namespace atomcheck::runtime
