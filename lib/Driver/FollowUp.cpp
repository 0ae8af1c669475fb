#include "Driver/FollowUp.h"

#include "Reader/IRText.h"
#include "Toolchain/Flags.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace atomcheck {

static void addLines(const Frames &Where, StringRef File, std::set<unsigned> &Into) {
  for (const Frame &F : Where)
    if (F.File == File)
      Into.insert(F.Line);
}

namespace {

struct LineWithoutSite {
  const Outline::Function *In;
  Outline::AtomicCall Call;
};

} // namespace

/// The lines of the file that look like an atomic, though no site passes through them.
static std::vector<LineWithoutSite> linesWithoutSite(StringRef File, const Outline &Source,
                                                     ArrayRef<Site> Sites) {
  std::set<unsigned> Covered;
  for (const Site &S : Sites)
    addLines(S.Where, File, Covered);
  std::vector<LineWithoutSite> Lines;
  // Where the file does have sites, conditional code is most likely meant for other targets.
  for (const Outline::Function &F : Source.Functions)
    for (Outline::AtomicCall Call : F.AtomicCalls)
      if (!Covered.contains(Call.Line) && (!Call.IsConditional || Covered.empty()))
        Lines.push_back({&F, Call});
  return Lines;
}

static bool hasLineIn(const Outline::Function &F, const std::set<unsigned> &Lines) {
  auto First = Lines.lower_bound(F.FirstLine);
  return First != Lines.end() && *First <= F.LastLine;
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

/// Whether the file has a device function that might hold an atomic, on none of those lines. `Read`
/// are the files that the compiler read, the source first.
static bool mayHaveUnusedAtomics(const Outline &Source, const std::set<unsigned> &CompiledLines,
                                 ArrayRef<std::string> Read, const Compiler &C, SourceText &Text) {
  StringSet<> Used;
  for (const Outline::Function &F : Source.Functions) {
    if (F.IsKernel || F.IsTemplate || hasLineIn(F, CompiledLines))
      continue;
    if (F.MentionsAtomics)
      return true;
    Used.insert_range(F.Uses.keys());
  }
  // What they call may hold one: a library of the SDK, or a header of the project.
  for (StringRef Word : {"if", "for", "while", "switch", "return", "sizeof", "std", "min", "max"})
    Used.erase(Word);
  if (any_of(std::array{"cub", "thrust", "cuda", "rocprim", "hipcub", "cooperative_groups", "cg"},
             [&](StringRef Library) { return Used.contains(Library); }))
    return true;
  return !Used.empty() && any_of(Read, [&](const std::string &File) {
    bool IsInstalled = any_of(
        std::array<StringRef, 4>{"/usr/", C.Kits.Cuda, C.Kits.Rocm, C.InstalledDir},
        [&](StringRef Folder) { return !Folder.empty() && StringRef(File).starts_with(Folder); });
    StringRef Header = IsInstalled || &File == &Read.front() ? "" : Text.contents(File);
    return mentionsAtomics(Header) &&
           any_of(Used.keys(), [&](StringRef Name) { return Header.contains(Name); });
  });
}

/// A back end drops a function that is local to its module and has no caller, so this compiles a
/// copy of the IR in which those functions are visible.
static Expected<std::optional<Analysed>> analyseUnusedIR(const Analysed &Main, const Compiler &C,
                                                         CompileJob Job, Set<Listing> Listings,
                                                         StringRef Written) {
  static const Regex Local("^define (internal|private|linkonce|linkonce_odr|available_externally) ",
                           Regex::Newline);
  if (!StringRef(Job.Source).ends_with(".bc") && !Local.match(Written))
    return std::nullopt;
  Expected<Compiled> Printed = compile(C, Job, Stage::FrontEndIR);
  if (!Printed)
    return Printed.takeError();
  IRText IR(Printed->Output);
  auto IsLocal = [](const auto &F) { return Local.match(F.second.Text.split('\n').first); };
  StringSet<> Unused;
  for (const auto &[Name, F] : IR.functions())
    if (!F.Requests.empty() && !isRuntimeFunction(Name))
      Unused.insert(Name);
  for (const auto *F : reachedFrom(IR.functions(), std::not_fn(IsLocal)))
    Unused.erase(F->first());
  for (const Evidence &E : Main.Atomics)
    Unused.erase(E.Function);
  if (Unused.empty())
    return std::nullopt;

  std::string Visible;
  for (StringRef Line : split(Printed->Output, '\n'))
    Visible += (Line.starts_with("define ") ? Local.sub("define ", Line) : Line.str()) + "\n";
  std::unique_ptr<TempDir> Dir;
  if (Error E = TempDir::create().moveInto(Dir))
    return E;
  Job.Source = Dir->file("visible.ll");
  if (Error E = writeFile(Job.Source, Visible))
    return E;
  Expected<Analysed> Kept = analyse(C, Job, Listings);
  if (!Kept)
    return Kept.takeError();
  erase_if(Kept->Atomics, [&](const Evidence &E) { return !Unused.contains(E.Function); });
  return std::move(*Kept);
}

Expected<std::optional<Analysed>> analyseUnusedFunctions(const Analysed &Main, const Compiler &C,
                                                         CompileJob &Job, Set<Listing> Listings,
                                                         SourceText &Text) {
  if (Job.isIR())
    return analyseUnusedIR(Main, C, Job, Listings, Text.contents(Job.Source));
  if (isPtxFile(Job.Source))
    return std::nullopt;
  std::set<unsigned> Compiled = Main.LinesInKernels;
  std::set<Frame> Judged;
  for (const Evidence &E : Main.Atomics) {
    addLines(E.Asked.Where, Job.Source, Compiled);
    Judged.insert(E.Asked.Where.begin(), E.Asked.Where.end());
  }
  if (!mayHaveUnusedAtomics(Outline(Text.contents(Job.Source)), Compiled, Main.Dependencies, C,
                            Text))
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
    std::set<Frames> Inlined;
    for (const Evidence &E : Atomics)
      for (Frames Inner = E.Asked.Where; Inner.size() > 1; Inlined.insert(Inner))
        Inner.pop_back();
    erase_if(Atomics, [&](const Evidence &E) {
      const Frames &Where = E.Asked.Where;
      return Where.empty() || Where.back().File != Job.Source || Judged.contains(Where.back()) ||
             Inlined.contains(Where);
    });
    if (Error E = addOptimisedBehaviour(**Kept, C, Job))
      return E;
    return Kept;
  }
  Job.Keep = CompileJob::Unused::None;
  return std::nullopt;
}

/// Of the atomics that the front end has, those on these lines of the source.
static Expected<std::vector<Evidence>> removedFrom(const std::set<unsigned> &Lines,
                                                   ArrayRef<Site> Sites, const Compiler &C,
                                                   const CompileJob &Job) {
  if (Lines.empty())
    return std::vector<Evidence>();
  Expected<std::vector<Evidence>> Asked = frontEndAtomics(C, Job);
  if (!Asked)
    return Asked;
  std::set<std::pair<std::string, Frames>> Seen;
  erase_if(*Asked, [&](const Evidence &E) {
    const Frames &Where = E.Asked.Where;
    const Frame *At = userFrame(Where);
    if (!At || At->File != Job.Source || !Lines.contains(At->Line) ||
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

Expected<std::vector<Evidence>> findMissingAtomics(const Analysed &Main, ArrayRef<Site> Sites,
                                                   const Compiler &C, const CompileJob &Job,
                                                   SourceText &Text) {
  bool HasSites = any_of(Sites, [](const Site &S) { return !S.InRuntime; });
  if (Job.isIR() && !HasSites && flagValue(Job.Flags, "-O"))
    return frontEndAtomics(C, Job);
  Outline Source(Job.isIR() || isPtxFile(Job.Source) ? "" : Text.contents(Job.Source));
  std::vector<LineWithoutSite> Missing = linesWithoutSite(Job.Source, Source, Sites);
  std::set<unsigned> InCompiledCode;
  for (auto [In, Call] : Missing)
    if (hasLineIn(*In, Main.LinesInKernels) ||
        (!In->IsTemplate && Job.Keep != CompileJob::Unused::None))
      InCompiledCode.insert(Call.Line);
  Expected<std::vector<Evidence>> Found = removedFrom(InCompiledCode, Sites, C, Job);
  if (!Found || !Found->empty() || HasSites)
    return Found;
  for (auto [In, Call] : Missing)
    if (!Call.IsConditional && !hasLineIn(*In, Main.LinesInKernels)) {
      Evidence &E = Found->emplace_back(Evidence{.Fate = Fate::NeverCompiled, .Kernel = In->Name});
      E.Asked.Where = {{Job.Source, Call.Line}};
    }
  return Found;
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
    Outline Source(Text.contents(File));
    std::vector<LineWithoutSite> Lines = linesWithoutSite(File, Source, R.Sites);
    if (Lines.empty())
      continue;
    Frame At{File, Lines.front().Call.Line};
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
