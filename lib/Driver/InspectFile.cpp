// All that `inspect` says of one file for one target.
#include "Analysis/Alignment.h"
#include "Analysis/Comments.h"
#include "Analysis/Findings.h"
#include "Analysis/Reasons.h"
#include "Driver/Fixes.h"
#include "Driver/Inspect.h"
#include "Reader/IRText.h"
#include "Toolchain/Flags.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace llvm;

namespace atomcheck {
namespace {

bool mayHoldAtomics(const SourceFunction &F) {
  auto IsAtomicAsm = [](StringRef Line) {
    return Line.contains(" asm ") && any_of(std::array{"atom", "red.", "ds_", "fence", "membar",
                                                       "acquire", "release", "relaxed"},
                                            [&](StringRef Word) { return Line.contains(Word); });
  };
  return !F.Requests.empty() || (F.HasInlineAsm && any_of(split(F.Text, '\n'), IsAtomicAsm));
}

/// Whether IR fresh from the front end could come to hold an atomic. HIP's headers bring parts of
/// the runtime library into every file, which count only if the program calls them.
bool mayHoldAtomics(StringRef Text) {
  IRText IR(Text);
  SetVector<const SourceFunction *> Reached;
  for (const auto &Entry : IR.functions())
    if (!isRuntimeFunction(Entry.first()))
      Reached.insert(&Entry.second);
  for (size_t I = 0; I < Reached.size(); ++I) {
    if (mayHoldAtomics(*Reached[I]))
      return true;
    for (const CallSite &Call : Reached[I]->Calls)
      if (auto Callee = IR.functions().find(Call.Callee); Callee != IR.functions().end())
        Reached.insert(&Callee->second);
  }
  return !Text.contains("target triple");
}

/// Whether the source retries a CAS does not depend on optimisation, and optimised code shows it.
void decideByOptimisedBuild(std::vector<Judged> &Sites, const InspectJob &Job) {
  CompileJob Optimised = Job.Compile;
  erase_if(Optimised.Flags, [](StringRef F) {
    return debugsDevice({F.str()}) || F == "-fno-inline" || F.starts_with("-O");
  });
  std::optional<Analysed> Other = expectedToOptional(analyse(*Job.C, Optimised));
  if (!Other)
    return;
  // nvcc gives other columns, and headers take other ways, when it optimises.
  auto Key = [](const Site &S) {
    Frames Lines;
    for (const Frame &F : S.Where)
      if (!F.inWrapperHeader())
        Lines.push_back({F.File, F.Line});
    return std::pair(S.Kernel, Lines);
  };
  std::multimap<std::pair<std::string, Frames>, const Judged *> Twins;
  for (const Judged &J : Other->Sites)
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
}

/// Machine code shows that a loop keeps an extreme, but hardly which. The names around it do.
void nameExtreme(Judged &J, const Target &T, SourceText &Text) {
  if (!J.Shape.IsMinOrMax || J.S.Operation != Op::Cas || J.S.By != Origin::Source)
    return;
  for (const Frame &F : J.S.Where) {
    std::string Line = StringRef(Text.code(F)).lower();
    bool Min = StringRef(Line).contains("min"), Max = StringRef(Line).contains("max");
    if (Min != Max) {
      J.S.Operation = Min ? Op::Min : Op::Max;
      J.S.Ty = typeOf(info(J.Shape.Ty).Kind, info(J.S.Ty).bits());
      return explainLoop(J, T);
    }
  }
}

/// Clang's IR for CUDA's functions asks for more than CUDA promises, and differs by release.
void askAsCudaDoes(Judged &J, const Target &T, SourceText &Text) {
  Site &S = J.S;
  if (S.Where.empty() ||
      !StringRef(S.Where[0].File).ends_with("/__clang_cuda_device_functions.h") ||
      !isReadModifyWrite(S.Operation))
    return;
  StringRef Builtin = Text.line(S.Where[0]);
  if (!Builtin.contains("__nvvm_atom_"))
    return;
  S.Reach = Builtin.contains("_sys_")   ? Scope::System
            : Builtin.contains("_cta_") ? Scope::Block
                                        : Scope::Device;
  S.Order = Ordering::Relaxed;
  readMemoryOrder(S, T, J.Order);
}

void findMisalignment(const Analysed &A, Report &R) {
  auto IsCandidate = [](const Judged &J) {
    return J.Asked.Operation == Op::Cas && !J.LoopInHeader && !J.S.InRuntime &&
           J.S.By != Origin::Compiler;
  };
  if (A.IR.empty() || none_of(A.Sites, IsCandidate))
    return;
  for (const Frames &Where : findMisalignedSwaps(A.IR))
    for (const Judged &J : A.Sites)
      if (IsCandidate(J) && J.Asked.Where == Where)
        R.Findings.push_back(findingAt(J.S, "cas-wider-than-element",
                                       "this " + Twine(info(J.Asked.Ty).bits() / 8) +
                                           "-byte CAS is on the address of a narrower element, "
                                           "which need not be aligned for it"));
}

void noteWhatIsMissing(Inspected &Result, const CompileJob &Job, SourceText &Text) {
  Report &R = Result.R;
  // A header's unused helpers are normal, unless they are all that there is.
  std::vector<std::string> Files = {Job.Source};
  StringRef Folder = StringRef(Job.Source).rsplit('/').first;
  if (R.Sites.empty())
    for (const std::string &File : Result.Dependencies)
      if (StringRef(File).starts_with(Folder) && !Frame{File}.inWrapperHeader() &&
          !is_contained(Files, sourcePath(File, "")))
        Files.push_back(sourcePath(File, ""));
  for (const std::string &File : Files)
    if (std::vector<unsigned> Lines = linesWithoutSite(File, R.Sites, Text); !Lines.empty()) {
      Frame At{File, Lines.front()};
      std::string Subject = Lines.size() == 1 ? "this atomic is"
                                              : "this atomic and " + utostr(Lines.size() - 1) +
                                                    " more in the file are";
      R.Findings.push_back({"not-compiled",
                            Severity::Note,
                            Subject + " not in the compiled code: no kernel uses the function, or "
                                      "the preprocessor or the optimiser left it out",
                            At,
                            Text.code(At),
                            {Job.Arch}});
    }
  if (!R.Sites.empty() && isRelocatable(Job.Flags))
    R.Findings.push_back(
        {"relocatable",
         Severity::Note,
         "this is relocatable code, judged file by file: a call from another file is not seen, and "
         "link-time inlining can tell a generic pointer's address space",
         {Job.Source},
         "",
         {Job.Arch}});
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
    decideByOptimisedBuild(A.Sites, Job);
  if (Options.SearchFixes)
    searchFixes(A.Sites, *Job.C, Compile);

  SourceText Text;
  Inspected Result{{}, std::move(A.Dependencies)};
  for (Judged &J : A.Sites) {
    J.S.Input = Compile.Source;
    nameExtreme(J, Compile.target(), Text);
    askAsCudaDoes(J, Compile.target(), Text);
    if (const Frame *At = J.S.userFrame()) {
      J.S.Code = Text.code(*At);
      if (Options.Listings.has(Listing::Source))
        J.S.listing(Listing::Source) = Text.excerpt(J.S.Where);
    }
    addFindings(J, Compile.target(), Result.R.Findings);
  }
  findMisalignment(A, Result.R);
  for (Judged &J : A.Sites)
    Result.R.Sites.push_back(std::move(J.S));
  bool IsPreprocessed = !Compile.isIR() && !isPtxFile(Compile.Source);
  Result.DependenciesKnown = !IsPreprocessed || !Result.Dependencies.empty();
  if (IsPreprocessed) {
    checkComments(Result.R, Compile.Source, Compile.Arch, Text);
    noteWhatIsMissing(Result, Compile, Text);
  }
  append_range(Result.Dependencies, Text.files());
  Result.Dependencies.push_back(Compile.Source);
  return Result;
}

} // namespace atomcheck
