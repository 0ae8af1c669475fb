// Runs the jobs of one `inspect`, sparing each as much work as the others and earlier runs allow.
#include "Driver/Analyse.h"
#include "Driver/Cache.h"
#include "Driver/Preamble.h"
#include "Support/Workers.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

namespace atomcheck {

/// A guess, which decides how a file is compiled first and never what is found.
static bool likelyHasAtomics(StringRef Source) {
  return any_of(
      std::array{"atomic", "threadfence", "cub/", "thrust/", "rocprim/", "cooperative_groups"},
      [&](StringRef Word) { return Source.contains_insensitive(Word); });
}

static Expected<Inspected> inspectWith(Preamble *Shared, const InspectJob &Job, StringRef Source,
                                       const InspectOptions &Options) {
  // Screening can cost a second run of the front end, which a preamble makes cheap. The search for
  // fixes changes flags, and a precompiled header does not allow that.
  InspectJob Quick = Job;
  bool Screen = !likelyHasAtomics(Source);
  if (Shared && (Screen || !Options.SearchFixes) && Shared->applyTo(Quick.Compile)) {
    InspectOptions Plain = Options;
    Plain.SearchFixes = false;
    std::optional<Inspected> Result = expectedToOptional(inspectFile(Quick, Plain, Screen));
    // An error is reported as the plain command gives it.
    if (Result && (Result->R.Sites.empty() || !Options.SearchFixes)) {
      Shared->correct(Result->Dependencies);
      return std::move(*Result);
    }
  }
  return inspectFile(Job, Options, /*Screen=*/false);
}

Report inspectAll(ArrayRef<InspectJob> Jobs, const InspectOptions &Options) {
  Cache Kept(Options);
  std::vector<Report> Reports(Jobs.size());
  std::vector<const InspectJob *> Missed;
  std::vector<std::string> Sources;
  for (auto [Job, R] : zip(Jobs, Reports)) {
    if (std::optional<Report> Found = Kept.find(Job)) {
      R = std::move(*Found);
      continue;
    }
    Missed.push_back(&Job);
    Sources.push_back(expectedToOptional(readFile(Job.Compile.Source)).value_or(""));
  }

  std::vector<std::shared_ptr<Preamble>> Preambles = planPreambles(Missed, Sources);
  // With fewer jobs than cores, each has cores to spare.
  InspectOptions ForEach = Options;
  ForEach.Threads = divideCeil(hardware_concurrency(Options.Threads).compute_thread_count(),
                               std::max<size_t>(Missed.size(), 1));
  forEachInParallel(Missed.size(), Options.Threads, "compiles done", [&](size_t Index) {
    const InspectJob &Job = *Missed[Index];
    Report &R = Reports[&Job - Jobs.data()];
    // The last job to use a header deletes it.
    std::shared_ptr<Preamble> Shared = std::move(Preambles[Index]);
    if (Expected<Inspected> Result = inspectWith(Shared.get(), Job, Sources[Index], ForEach)) {
      Kept.store(Job, *Result);
      R = std::move(Result->R);
    } else {
      R.Errors.push_back({Job.Compile.Source, Job.Compile.Arch, toString(Result.takeError())});
    }
  });

  Report All;
  for (Report &R : Reports)
    All.append(std::move(R));
  return All;
}

} // namespace atomcheck
