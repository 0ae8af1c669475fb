// All that `inspect` says of one file for one target.
#include "Analysis/Alignment.h"
#include "Analysis/Comments.h"
#include "Analysis/HeaderCalls.h"
#include "Analysis/NotCompiled.h"
#include "Analysis/Screen.h"
#include "Analysis/SourceHints.h"
#include "Driver/Fixes.h"
#include "Driver/Inspect.h"
#include "Toolchain/Flags.h"

#include <map>

using namespace llvm;

namespace atomcheck {
namespace {

/// Whether the source retries a CAS does not depend on optimisation, and optimised code shows it.
Error decideByOptimisedBuild(std::vector<Judged> &Sites, const InspectJob &Job) {
  CompileJob Optimised = Job.Compile;
  erase_if(Optimised.Flags, [](StringRef F) {
    return debugsDevice({F.str()}) || F == "-fno-inline" || F.starts_with("-O");
  });
  Expected<std::vector<Judged>> Others = sitesIfItCompiles(*Job.C, Optimised);
  if (!Others)
    return Others.takeError();
  // nvcc gives other columns, and headers take other ways, when it optimises.
  auto Key = [](const Site &S) {
    Frames Lines;
    for (const Frame &F : S.Where)
      if (!F.inWrapperHeader())
        Lines.push_back({F.File, F.Line});
    return std::pair(S.Kernel, Lines);
  };
  std::multimap<std::pair<std::string, Frames>, const Judged *> Twins;
  for (const Judged &J : *Others)
    if (J.Asked.Operation == Op::Cas &&
        (J.S.Became == Lowering::Cas || J.S.Became == Lowering::CasLoop))
      Twins.emplace(Key(J.S), &J);
  for (Judged &J : Sites) {
    auto Found = make_second_range(make_range(Twins.equal_range(Key(J.S))));
    if (!J.MayRetry || Found.empty())
      continue;
    const Judged &Twin = **Found.begin();
    if (!all_of(Found, [&](const Judged *T) { return T->S.verdict() == Twin.S.verdict(); }))
      continue;
    std::tie(J.Shape, J.LoopInHeader) = std::tie(Twin.Shape, Twin.LoopInHeader);
    auto Verdict = [](auto &S) {
      return std::tie(S.Operation, S.Ty, S.Became, S.By, S.Why, S.Reason);
    };
    Verdict(J.S) = Verdict(Twin.S);
  }
  return Error::success();
}

} // namespace

Expected<Inspected> inspectFile(const InspectJob &Job, const InspectOptions &Options, bool Screen) {
  const CompileJob &Compile = Job.Compile;
  Analysed A;
  if (Screen) {
    CompileJob FrontEnd = Compile;
    FrontEnd.LineTables = false;
    Compiled Made;
    if (Error E = compile(*Job.C, FrontEnd, Stage::FrontEndIR).moveInto(Made))
      return E;
    Screen = !mayHoldAtomics(Made.Output);
    A.Dependencies = std::move(Made.Dependencies);
  }
  if (!Screen)
    if (Error E = analyse(*Job.C, Compile, Options.Listings).moveInto(A))
      return E;

  if (isUnoptimised(Compile) &&
      any_of(A.Sites, [](const Judged &J) { return J.MayRetry && !J.S.InRuntime; }))
    if (Error E = decideByOptimisedBuild(A.Sites, Job))
      return E;
  if (Options.SearchFixes)
    if (Error E = searchFixes(A.Sites, *Job.C, Compile, Options.Threads))
      return E;

  SourceText Text;
  Inspected Result{{}, std::move(A.Dependencies)};
  foldHeaderCalls(A.Sites, Compile.target(), Text);
  for (Judged &J : A.Sites) {
    J.S.Input = Compile.Source;
    addSourceHints(J, Compile.target(), Text);
    if (Options.Listings.has(Listing::Source))
      J.S.listing(Listing::Source) = Text.excerpt(J.S.Where);
    addFindings(J, Compile.target(), Result.R.Findings);
  }
  findMisalignment(A.Sites, A.IR, Result.R.Findings);
  for (Judged &J : A.Sites)
    Result.R.Sites.push_back(std::move(J.S));
  bool IsPreprocessed = !Compile.isIR() && !isPtxFile(Compile.Source);
  Result.DependenciesKnown = !IsPreprocessed || !Result.Dependencies.empty();
  if (IsPreprocessed) {
    checkComments(Result.R, Compile.Source, Compile.Arch, Text);
    noteNotCompiled(Result.R, Compile.Source, Result.Dependencies, Compile.Arch, Text);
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
