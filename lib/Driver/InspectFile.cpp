// All that `inspect` says of one file for one target.
#include "Attribution/Screen.h"
#include "Checks/Alignment.h"
#include "Checks/Comments.h"
#include "Driver/Fixes.h"
#include "Driver/FollowUp.h"
#include "Driver/Inspect.h"
#include "Support/Error.h"
#include "Toolchain/Flags.h"
#include "Toolchain/OtherLanguages.h"
#include "Verdict/Views.h"

using namespace llvm;

namespace atomcheck {
namespace {

/// Runs the front end alone, and returns the files that it read if it shows no atomic.
std::optional<std::vector<std::string>> screen(const InspectJob &Job, const Outline &Source) {
  if (any_of(Source.Functions, [](const auto &F) { return !F.AtomicCalls.empty(); }))
    return std::nullopt;
  CompileJob FrontEnd = Job.Compile;
  FrontEnd.LineTables = false;
  if (any_of(Source.Functions, [](const auto &F) { return !F.IsKernel && !F.IsTemplate; }))
    FrontEnd.Keep = CompileJob::Unused::AllOfTheFile;
  std::optional<Compiled> Made = expectedToOptional(compile(*Job.C, FrontEnd, Stage::FrontEndIR));
  if (!Made || mayHoldAtomics(Made->Output))
    return std::nullopt;
  return std::move(Made->Dependencies);
}

/// Compiled as HIP or CUDA, a `target` region is host code, and would pass unseen.
Error refuseOpenMP(const Compiler &C, const CompileJob &Job, const Outline &Source,
                   ArrayRef<std::string> Read, SourceText &Text) {
  bool Offloads = Source.OffloadsWithOpenMP || flagValue(Job.Flags, "-fopenmp-targets=");
  if (flagValue(Job.Flags, "-fopenmp"))
    Offloads |= any_of(Read, [&](const std::string &File) {
      return !StringRef(File).starts_with("/usr/") && authorOf(File) == Author::User &&
             Text.contents(File).contains("omp ") &&
             Outline(Text.contents(File)).OffloadsWithOpenMP;
    });
  return Offloads
             ? fail(howToInspect(Language::OpenMP, Job.Source, Job.Arch, C.IsNvcc ? "" : C.Path))
             : Error::success();
}

/// Makes the report's sites and findings of one analysis.
Error addSites(const Analysed &A, const Compiler &C, const CompileJob &Job,
               const InspectOptions &Options, SourceText &Text, Report &Into) {
  std::vector<Verdict> Sites = foldCalls(decideAll(A.Atomics, A.Known), Job.target());
  if (Options.SearchFixes)
    if (Error E = searchFixes(Sites, C, Job, Options.Threads))
      return E;
  for (Verdict &V : Sites) {
    V.S.Input = Job.Source;
    if (const Frame *At = V.S.userFrame())
      V.S.Code = Text.code(*At);
    if (Options.Listings.has(Listing::Source))
      V.S.listing(Listing::Source) = Text.excerpt(V.S.Where);
    addFindings(V, Job.target(), Into.Findings);
    addWeakness(V.S, Job.target(), C.ClangMajor, Into.Findings);
  }
  findMisalignment(Sites, A.IR, Into.Findings);
  for (Verdict &V : Sites)
    Into.Sites.push_back(std::move(V.S));
  return Error::success();
}

/// Compiles the file, and again where the outline shows that the compiler may have dropped
/// something. Returns the files that were read.
Expected<std::vector<std::string>> judge(const InspectJob &Job, const InspectOptions &Options,
                                         SourceText &Text, Report &Into) {
  const Compiler &C = *Job.C;
  Expected<Analysed> Main = analyse(C, Job.Compile, Options.Listings);
  if (!Main)
    return Main.takeError();
  if (Error E = addOptimisedBehaviour(*Main, C, Job.Compile))
    return E;
  if (Error E = addSites(*Main, C, Job.Compile, Options, Text, Into))
    return E;

  CompileJob Keeping = Job.Compile;
  Expected<std::optional<Analysed>> Unused =
      analyseUnusedFunctions(*Main, C, Keeping, Options.Listings, Text);
  if (!Unused)
    return Unused.takeError();
  if (*Unused)
    if (Error E = addSites(**Unused, C, Keeping, Options, Text, Into))
      return E;

  Analysed Missing{Main->Known};
  if (Error E = findMissingAtomics(*Main, Into.Sites, C, Keeping, Text).moveInto(Missing.Atomics))
    return E;
  if (Error E = addSites(Missing, C, Job.Compile, Options, Text, Into))
    return E;
  return std::move(Main->Dependencies);
}

} // namespace

Expected<Inspected> inspectFile(const InspectJob &Job, const InspectOptions &Options, bool Screen) {
  const CompileJob &Compile = Job.Compile;
  bool IsPreprocessed = !Compile.isIR() && !isPtxFile(Compile.Source);
  SourceText Text;
  Outline Source(IsPreprocessed ? Text.contents(Compile.Source) : "");
  if (Error E = refuseOpenMP(*Job.C, Compile, Source, {}, Text))
    return E;

  Inspected Result;
  if (auto Read = Screen ? screen(Job, Source) : std::nullopt)
    Result.Dependencies = std::move(*Read);
  else if (Error E = judge(Job, Options, Text, Result.R).moveInto(Result.Dependencies))
    return E;
  if (Error E = refuseOpenMP(*Job.C, Compile, Source, Result.Dependencies, Text))
    return E;

  Result.DependenciesKnown = !IsPreprocessed || !Result.Dependencies.empty();
  if (IsPreprocessed) {
    checkComments(Result.R, Compile.Source, Compile.Arch, Text);
    noteNotCompiled(Result.R, Compile, Result.Dependencies, Text);
  }
  if (!Result.R.Sites.empty() && isRelocatable(Compile.Flags))
    Result.R.Findings.push_back(
        {"relocatable",
         Severity::Note,
         "this is relocatable code, judged file by file: a call from another file is not seen, and "
         "link-time inlining can tell a generic pointer's address space",
         {Compile.Source},
         "",
         {Compile.Arch}});
  append_range(Result.Dependencies, Text.files());
  Result.Dependencies.push_back(Compile.Source);
  return Result;
}

} // namespace atomcheck
