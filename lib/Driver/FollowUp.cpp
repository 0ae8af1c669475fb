#include "Driver/FollowUp.h"

#include "Toolchain/Flags.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;

namespace atomcheck {

static void addLines(const Frames &Where, StringRef File, std::set<unsigned> &Into) {
  for (const Frame &F : Where)
    if (F.File == File)
      Into.insert(F.Line);
}

/// The lines of the file that look like an atomic, though no site passes through them.
static std::vector<unsigned> linesWithoutSite(StringRef File, const Outline &Source,
                                              ArrayRef<Site> Sites) {
  std::set<unsigned> Covered;
  for (const Site &S : Sites)
    addLines(S.Where, File, Covered);
  std::vector<unsigned> Lines;
  // Where the file does have sites, conditional code is most likely meant for other targets.
  for (Outline::Call Call : Source.AtomicCalls)
    if (!Covered.contains(Call.Line) && (!Call.IsConditional || Covered.empty()))
      Lines.push_back(Call.Line);
  return Lines;
}

Error addOptimisedBehaviour(Analysed &A, const Compiler &C, const CompileJob &Job) {
  auto IsUsersCas = [](const Evidence &E) {
    return E.Asked.Operation == Op::Cas && !E.Asked.InRuntime && E.cas();
  };
  if (!A.Known.Unoptimised || none_of(A.Atomics, IsUsersCas))
    return Error::success();
  CompileJob Optimised = Job;
  erase_if(Optimised.Flags, [](StringRef F) {
    return debugsDevice({F.str()}) || F == "-fno-inline" || F.starts_with("-O");
  });
  Expected<std::optional<Analysed>> Other = analyseIfItCompiles(C, Optimised);
  if (!Other || !*Other)
    return Other.takeError();

  // nvcc gives other columns, and headers take other ways, when it optimises.
  auto LinesOf = [](const Evidence &E) {
    Frames Lines;
    for (const Frame &F : E.Asked.Where)
      if (!F.inWrapperHeader())
        Lines.push_back({F.File, F.Line});
    return Lines;
  };
  std::multimap<Frame, const Evidence *> ByInnermost;
  for (const Evidence &E : make_filter_range((*Other)->Atomics, IsUsersCas))
    if (Frames Lines = LinesOf(E); !Lines.empty())
      ByInnermost.emplace(Lines.front(), &E);
  for (Evidence &E : make_filter_range(A.Atomics, IsUsersCas)) {
    Frames Lines = LinesOf(E);
    if (Lines.empty())
      continue;
    // Either build may know fewer of the outer lines than the other.
    SmallVector<const Evidence *> Found;
    for (const Evidence *T : make_second_range(make_range(ByInnermost.equal_range(Lines.front()))))
      if (all_of(zip(LinesOf(*T), Lines),
                 [](auto Pair) { return std::get<0>(Pair) == std::get<1>(Pair); }))
        Found.push_back(T);
    if (any_of(Found, [&](const Evidence *T) { return T->Kernel == E.Kernel; }))
      erase_if(Found, [&](const Evidence *T) { return T->Kernel != E.Kernel; });
    auto Retries = [](const Evidence *T) { return T->cas()->Role == CasRole::Retry; };
    if (Found.empty() || !all_equal(map_range(Found, Retries)))
      continue;
    E.WhenOptimised = Found.front()->cas();
    E.LoopAuthor = Found.front()->LoopAuthor;
  }
  return Error::success();
}

Expected<std::optional<Analysed>> analyseUnusedFunctions(const Analysed &Main,
                                                         const Outline &Source, const Compiler &C,
                                                         CompileJob &Job, Set<Listing> Listings) {
  std::set<unsigned> Compiled = Main.LinesInKernels;
  std::set<Frame> Judged;
  for (const Evidence &E : Main.Atomics) {
    addLines(E.Asked.Where, Job.Source, Compiled);
    Judged.insert(E.Asked.Where.begin(), E.Asked.Where.end());
  }
  if (all_of(Source.DeviceFunctions, [&](Outline::Lines F) {
        auto First = Compiled.lower_bound(F.First);
        return First != Compiled.end() && *First <= F.Last;
      }))
    return std::nullopt;

  // To keep all, Clang instantiates every member of a class template, and some may not compile.
  for (auto Keep : {CompileJob::Unused::AllOfTheFile, CompileJob::Unused::External}) {
    Job.Keep = Keep;
    Expected<std::optional<Analysed>> Kept = analyseIfItCompiles(C, Job, Listings);
    if (!Kept)
      return Kept;
    if (!*Kept)
      continue;
    // A function that is called has its verdict where it is called, with the caller's pointers.
    std::vector<Evidence> &Atomics = (*Kept)->Atomics;
    std::set<Frame> Inlined;
    for (const Evidence &E : Atomics)
      if (!E.Asked.Where.empty())
        Inlined.insert(E.Asked.Where.begin(), std::prev(E.Asked.Where.end()));
    erase_if(Atomics, [&](const Evidence &E) {
      const Frames &Where = E.Asked.Where;
      return Where.empty() || Where.back().File != Job.Source || Judged.contains(Where.back()) ||
             Inlined.contains(Where.back());
    });
    if (Error E = addOptimisedBehaviour(**Kept, C, Job))
      return E;
    return Kept;
  }
  Job.Keep = CompileJob::Unused::None;
  return std::nullopt;
}

Expected<std::vector<Evidence>> findRemovedAtomics(ArrayRef<Site> Sites, const Outline &Source,
                                                   const Compiler &C, const CompileJob &Job) {
  std::vector<unsigned> Lines = linesWithoutSite(Job.Source, Source, Sites);
  if (Lines.empty())
    return std::vector<Evidence>();
  Expected<std::vector<Evidence>> Asked = frontEndAtomics(C, Job);
  if (!Asked)
    return Asked;
  std::set<std::pair<std::string, Frames>> Seen;
  erase_if(*Asked, [&](const Evidence &E) {
    const Frames &Where = E.Asked.Where;
    const Frame *At = userFrame(Where);
    if (!At || At->File != Job.Source || !binary_search(Lines, At->Line) ||
        !isReadModifyWrite(E.Asked.Operation))
      return true;
    // The optimiser also makes one atomic of two, from the arms of an `if`, and that is no removal.
    bool MayBeMerged = any_of(Sites, [&](const Site &S) {
      return S.Operation == E.Asked.Operation && S.Kernel == demangle(E.Kernel) &&
             E.Asked.Memory != Space::Private;
    });
    return MayBeMerged || !Seen.emplace(E.Kernel, Frames(At, Where.data() + Where.size())).second;
  });
  return Asked;
}

void noteNotCompiled(Report &R, const CompileJob &Job, ArrayRef<std::string> Read,
                     SourceText &Text) {
  // A header's unused helpers are normal, unless they are all that there is.
  std::vector<std::string> Files = {Job.Source};
  StringRef Folder = StringRef(Job.Source).rsplit('/').first;
  if (R.Sites.empty())
    for (const std::string &File : Read)
      if (StringRef(File).starts_with(Folder) && authorOf(File) == Author::User &&
          !is_contained(Files, sourcePath(File, "")))
        Files.push_back(sourcePath(File, ""));

  for (const std::string &File : Files) {
    std::vector<unsigned> Lines = linesWithoutSite(File, Outline(Text.contents(File)), R.Sites);
    if (Lines.empty())
      continue;
    Frame At{File, Lines.front()};
    std::string Subject = Lines.size() == 1 ? "this atomic has"
                                            : "this atomic and " + utostr(Lines.size() - 1) +
                                                  " more in the file have";
    StringRef Cause = File == Job.Source
                          ? "its template is never instantiated, the preprocessor left it out, or "
                            "the optimiser merged it with another"
                          : "nothing calls its function; name the header itself to judge it";
    R.Findings.push_back({"not-compiled",
                          Severity::Note,
                          Subject + " no verdict: " + Cause.str(),
                          At,
                          Text.code(At),
                          {Job.Arch}});
  }
}

} // namespace atomcheck
