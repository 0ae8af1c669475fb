#include "Driver/Matrix.h"

#include "Checks/Conformance.h"
#include "Driver/Analyse.h"
#include "Support/Error.h"
#include "Support/Files.h"
#include "Support/Workers.h"
#include "Toolchain/Isolate.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

#include <map>
#include <mutex>

using namespace llvm;

namespace atomcheck {
namespace {

/// Enough to hide the start of the compiler and of nvdisasm, and few enough to share among cores.
constexpr size_t BatchSize = 1200;
constexpr StringLiteral KernelPrefix = "ac_case";

/// A file that holds the case alone, and begins with the command that compiles it.
std::string reproducer(const Case &Cell, const Compiler &C, StringRef Arch,
                       const Arguments &Flags) {
  Vendor V = findTarget(Arch)->vendor();
  CompileJob Job = jobForCases(Cell, Arch, Flags);
  Job.Source = "case.cu";
  std::string Text;
  if (std::optional<Command> Cmd =
          expectedToOptional(compileCommand(C, Job, Stage::Code, "case.out")))
    Text = "// " + Cmd->str() + "\n";
  return Text + casePrelude(Cell.Spelled, V) + caseKernel(Cell, V, "kernel") + "\n";
}

/// Cases of one target that share their prelude and flags.
class Batch {
public:
  Batch(const Compiler &C, const MatrixOptions &Options, StringRef Arch, std::vector<Case> Cases)
      : C(C), Options(Options), Arch(Arch), T(*findTarget(Arch)), Cases(std::move(Cases)) {}

  Error run() {
    Cells.resize(Cases.size());
    std::unique_ptr<TempDir> Dir;
    if (Error E = TempDir::create().moveInto(Dir))
      return E;
    Source = Dir->file("cases.cu");
    if (Error E = judge(to_vector(seq<size_t>(Cases.size()))))
      return E;
    for (auto [Cell, S] : zip(Cases, Cells))
      complete(Cell, S);
    return Error::success();
  }

  StringRef arch() const { return Arch; }

  /// In cases. The vendor's headers take as long to parse as this many.
  size_t cost() const { return Cases.size() + (needsVendorHeaders(Cases[0].Spelled) ? 400 : 0); }
  std::vector<Site> Cells;

private:
  Expected<CompileJob> write(ArrayRef<size_t> Which) const {
    std::string Text = casePrelude(Cases[0].Spelled, T.vendor());
    for (size_t Index : Which)
      Text += lineMarker(KernelPrefix, Index) +
              caseKernel(Cases[Index], T.vendor(), (KernelPrefix + Twine(Index)).str()) + "\n";
    if (Error E = writeFile(Source, Text))
      return E;
    CompileJob Job = jobForCases(Cases[0], Arch, Options.Flags);
    Job.Source = Source;
    Job.AllErrors = true;
    return Job;
  }

  Error judge(ArrayRef<size_t> Which) {
    if (Which.empty())
      return Error::success();
    Expected<CompileJob> Job = write(Which);
    if (!Job)
      return Job.takeError();
    Expected<Analysed> Result = analyse(C, *Job, Options.Listings);
    if (!Result)
      return handleErrors(Result.takeError(),
                          [&](const CompileError &Failure) { return isolate(Which, Failure); });
    for (size_t Index : Which) {
      bool MayVanish = Cases[Index].Memory == Space::Private;
      Cells[Index].Lowering = MayVanish ? Lowering::NonAtomic : Lowering::Unknown;
      Cells[Index].Reason =
          MayVanish ? "optimised away" : "the compiled code holds no atomic for it";
    }
    // A header may put a load or a fence, or a native path, beside the atomic that matters.
    struct Importance {
      bool IsOfItsKind, Loops, IsNotTheSharedPath;
      auto operator<=>(const Importance &) const = default;
    };
    std::vector<std::optional<Importance>> Best(Cases.size());
    for (Evidence &E : Result->Atomics) {
      StringRef Name = E.Kernel;
      size_t Index = 0;
      if (!Name.consume_front(KernelPrefix) || Name.getAsInteger(10, Index) ||
          Index >= Cases.size())
        continue;
      Op Asked = Cases[Index].Operation;
      E.Promised = Cases[Index];
      Site S = decide(E, Result->Known).S;
      Importance Own{isReadModifyWrite(Asked) ? isReadModifyWrite(S.Operation)
                                              : S.Operation == Asked,
                     S.loops(), S.Memory != Space::Shared};
      if (Own > Best[Index]) {
        Best[Index] = Own;
        Cells[Index] = std::move(S);
      }
    }
    return Error::success();
  }

  Error isolate(ArrayRef<size_t> Which, const CompileError &Failure) {
    // The search runs no further than the tool that failed.
    Stage Until = Failure.Ran.Args[0] == C.Path ? Stage::Code : Stage::Loadable;
    auto Attempt = [&](ArrayRef<size_t> Some) -> Error {
      Expected<CompileJob> Job = write(Some);
      return Job ? compile(C, *Job, Until).takeError() : Job.takeError();
    };
    if (Error E =
            compileIsolating(Which, KernelPrefix, Attempt, [&](size_t Index, const Twine &Why) {
              Cells[Index].Lowering = Lowering::Unsupported;
              Cells[Index].Reason = Why.str();
            }))
      return E;
    SmallVector<size_t> Rest;
    copy_if(Which, std::back_inserter(Rest),
            [&](size_t Index) { return Cells[Index].Lowering != Lowering::Unsupported; });
    if (Rest.size() < Which.size())
      return judge(Rest);
    // They fail only in company, or only now and then.
    if (Which.size() == 1)
      return make_error<CompileError>(Failure);
    if (Error E = judge(Which.take_front(Which.size() / 2)))
      return E;
    return judge(Which.drop_front(Which.size() / 2));
  }

  void complete(const Case &Cell, Site &S) const {
    static_cast<Atomic &>(S) = Cell;
    S.Arch = Arch;
    S.Kernel = S.CaseId = Cell.id();
    Expectation E = expectationFor(Cell, T, C.ClangMajor);
    S.Expected = E.Or.has(S.Lowering) ? S.Lowering : E.Want;
    if (S.Lowering == Lowering::Unsupported || Options.Listings.has(Listing::Source))
      S.listing(Listing::Source) = reproducer(Cell, C, Arch, Options.Flags);
  }

  const Compiler &C;
  const MatrixOptions &Options;
  std::string Arch;
  const Target &T;
  std::vector<Case> Cases;
  std::string Source;
};

} // namespace

Expected<Report> buildMatrix(const Compiler &C, const MatrixOptions &Options) {
  Report R;
  std::vector<Batch> Batches;
  for (const std::string &Arch : Options.Archs) {
    const Target &T = *findTarget(Arch);
    if (!C.knows(T)) {
      R.Skips.push_back({"", Arch, C.title() + " does not know this target"});
      continue;
    }
    // The cases that compilers often reject go together, so that the others compile once.
    std::map<std::tuple<std::string, Mode, bool>, std::vector<Case>> Groups;
    for (const Case &Cell : catalogue(T, C.ClangMajor, Options.Filter))
      Groups[{casePrelude(Cell.Spelled, T.vendor()), Cell.Flags,
              Cell.Ty == Type::I128 || Cell.Memory == Space::Private}]
          .push_back(Cell);
    for (ArrayRef<Case> Rest : make_second_range(Groups))
      for (size_t Parts = divideCeil(Rest.size(), BatchSize); Parts; --Parts) {
        size_t Count = Rest.size() / Parts;
        Batches.emplace_back(C, Options, Arch, Rest.take_front(Count).vec());
        Rest = Rest.drop_front(Count);
      }
  }
  if (Batches.empty())
    return fail(R.Skips.size() == Options.Archs.size()
                    ? C.title() + " does not know " + join(Options.Archs, " or ")
                    : "no case of the catalogue fits these filters and targets");

  // The longest go first, so that the cores finish together.
  SmallVector<Batch *> Queue(make_pointer_range(Batches));
  stable_sort(Queue, [](const Batch *A, const Batch *B) { return A->cost() > B->cost(); });

  // A target that fails is given up, or a compiler that hangs would take its time for each batch.
  std::mutex Lock;
  std::map<StringRef, std::string> Problems;
  forEachInParallel(Batches.size(), Options.Threads, "batches compiled", [&](size_t Index) {
    Batch &B = *Queue[Index];
    if (std::lock_guard Guard(Lock); Problems.contains(B.arch()))
      return;
    if (Error E = B.run()) {
      std::lock_guard Guard(Lock);
      Problems[B.arch()] = toString(std::move(E));
    }
  });
  for (Batch &B : Batches)
    if (!Problems.contains(B.arch()))
      R.append({{}, std::move(B.Cells)});
  for (auto &[Arch, Problem] : Problems)
    R.Errors.push_back({"", Arch.str(), Problem});
  return R;
}

} // namespace atomcheck
