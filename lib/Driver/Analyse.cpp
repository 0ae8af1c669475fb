#include "Driver/Analyse.h"

#include "Attribution/Gather.h"
#include "Support/Error.h"
#include "Support/Files.h"
#include "Toolchain/Flags.h"
#include "Toolchain/NvidiaTools.h"
#include "Verdict/Rules.h"

using namespace llvm;

namespace atomcheck {

bool isUnoptimised(const CompileJob &Job) {
  return flagValue(Job.Flags, "-O") == "0" || debugsDevice(Job.Flags);
}

bool isPtxFile(StringRef Path) { return Path.ends_with(".ptx"); }

static bool isKernel(const StringMapEntry<SourceFunction> &F) { return F.second.IsKernel; }

namespace {

/// Takes PTX through ptxas.
class PtxAnalysis {
public:
  PtxAnalysis(const Compiler &C, CompileJob Job, StringRef Text, const Unit &U, Analysed &Into)
      : C(C), Job(std::move(Job)), Text(Text), U(U), Into(Into) {
    // This maps SASS to the lines of the PTX, whether or not the PTX has source lines.
    this->Job.LineTables = true;
  }

  Error run() {
    if (U.PtxModule->target().empty())
      return fail(isPtxFile(Job.Source) ? "this is not PTX: it has no .target"
                                        : "the compiler's output is not PTX");
    StringSet<> InKernels, Unused;
    for (const auto *F : reachedFrom(U.PtxModule->functions(), isKernel))
      InKernels.insert(F->first());
    bool KernelsHaveAtomics = false;
    for (const Function &F : U.PtxModule->code()) {
      bool Asks = U.IR && U.IR->functions().contains(F.Name) &&
                  !U.IR->functions().at(F.Name).Requests.empty();
      if (!Asks && none_of(F.Code, isPtxAtomic))
        continue;
      // A function whose address is taken may run, though no call names it.
      KernelsHaveAtomics |= InKernels.contains(F.Name) || U.PtxModule->callsIndirectly();
      if (!InKernels.contains(F.Name))
        Unused.insert(F.Name);
    }

    // Most files stop here, and never pay for ptxas and nvdisasm. PTX from elsewhere is unchecked.
    bool HasSource = !Job.isIR() && !isPtxFile(Job.Source);
    if (!KernelsHaveAtomics && Unused.empty() && !isPtxFile(Job.Source))
      return Error::success();
    if (HasSource)
      return KernelsHaveAtomics || Job.Keep != CompileJob::Unused::None || isRelocatable(Job.Flags)
                 ? assemble().moveInto(Into.Atomics)
                 : Error::success();

    // IR and PTX are judged whole. Keeping a function changes how ptxas compiles the calls of it,
    // so the kernels get a run of their own.
    if (KernelsHaveAtomics || Unused.empty())
      if (Error E = assemble().moveInto(Into.Atomics))
        return E;
    for (const Evidence &E : Into.Atomics)
      Unused.erase(E.Function);
    if (Unused.empty())
      return Error::success();
    Job.Keep = CompileJob::Unused::External;
    Expected<std::vector<Evidence>> Kept = assemble();
    if (!Kept)
      return Kept.takeError();
    copy_if(*Kept, std::back_inserter(Into.Atomics),
            [&](const Evidence &E) { return Unused.contains(E.Function); });
    return Error::success();
  }

private:
  Expected<std::vector<Evidence>> assemble() {
    std::string Cubin, &NoMachineCode = Into.Known.NoMachineCode;
    auto IfTargetIsUnknown = [&](std::unique_ptr<CompileError> Failure) -> Error {
      if (!StringRef(Failure->Diagnostics).contains("is not defined for option 'gpu-name'"))
        return Error(std::move(Failure));
      NoMachineCode = "this CUDA's ptxas does not know " + Job.Arch + ", so this stops at PTX";
      return Error::success();
    };
    if (U.T.sm() < 70)
      NoMachineCode = "atomcheck reads no SASS before sm_70, so this stops at PTX";
    else if (Error E = handleErrors(assemblePtx(C, Job, Text).moveInto(Cubin), IfTargetIsUnknown))
      return E;
    if (!NoMachineCode.empty())
      return gatherFromPtx(U);
    if (Cubin.empty())
      return fail("ptxas wrote an empty file");
    return gatherFromCubin(Cubin, U,
                           [&](StringRef Bytes) { return disassembleSass(C.Kits, U.T, Bytes); });
  }

  const Compiler &C;
  CompileJob Job;
  StringRef Text;
  const Unit &U;
  Analysed &Into;
};

} // namespace

Expected<Analysed> analyse(const Compiler &C, CompileJob Job, Set<Listing> Listings) {
  bool HasIR = !C.IsNvcc && !isPtxFile(Job.Source);
  Job.CaptureIR = true;
  Compiled Made, Expanded;
  if (Error E = isPtxFile(Job.Source) ? readFile(Job.Source).moveInto(Made.Output)
                                      : compile(C, Job, Stage::Code).moveInto(Made))
    return E;
  // The pass at which the IR is printed is not a stable interface; `-emit-llvm` is.
  if (HasIR && Made.IR.empty()) {
    Compiled Separate;
    if (Error E = compile(C, Job, Stage::IR).moveInto(Separate))
      return E;
    Made.IR = std::move(Separate.Output);
    if (!StringRef(Made.IR).contains("target triple"))
      return fail("the compiler's output is not LLVM IR");
  }
  if (HasIR && Listings.has(Listing::Expanded))
    if (Error E = compile(C, Job, Stage::ExpandedIR).moveInto(Expanded))
      return E;

  IRText IR(Made.IR), ExpandedIR(Expanded.Output);
  Analysed Result{{.T = Job.target(),
                   .Arch = Job.Arch,
                   .SeesSource = !isPtxFile(Job.Source),
                   .Unoptimised = isUnoptimised(Job) && (!C.IsNvcc || debugsDevice(Job.Flags))}};
  // These flags act in the front end.
  if (!Job.isIR())
    Result.Known.Defaults = permissionsOf(Job.Flags, C.ClangMajor);
  Unit U{.T = Job.target(),
         .IR = HasIR ? &IR : nullptr,
         .Unoptimised = Result.Known.Unoptimised,
         .WantListings = !Listings.empty(),
         .Expanded = &ExpandedIR};

  if (Job.target().isAMD()) {
    if (Error E = gatherFromAmdObject(Made.Output, U).moveInto(Result.Atomics))
      return E;
  } else {
    Ptx Module(Made.Output, absolutePath(".", Job.Directory));
    U.PtxModule = &Module;
    if (Error E = PtxAnalysis(C, Job, Made.Output, U, Result).run())
      return E;
    if (!HasIR)
      Result.LinesInKernels = Module.linesOf(Job.Source);
  }
  if (Job.LineTables)
    for (const auto *F : reachedFrom(IR.functions(), isKernel))
      IR.addLines(F->first(), Job.Source, Result.LinesInKernels);

  for (Evidence &E : Result.Atomics)
    for (auto [Index, Text] : enumerate(E.Listings))
      if (!Listings.has(Listing(Index)))
        Text.clear();
  Result.IR = std::move(Made.IR);
  Result.Dependencies = std::move(Made.Dependencies);
  return Result;
}

Expected<std::optional<Analysed>> analyseIfItCompiles(const Compiler &C, const CompileJob &Job,
                                                      Set<Listing> Listings) {
  Expected<Analysed> Result = analyse(C, Job, Listings);
  if (Result)
    return std::move(*Result);
  if (Error E = handleErrors(Result.takeError(), [](const CompileError &) {}))
    return E;
  return std::nullopt;
}

Expected<std::vector<Evidence>> frontEndAtomics(const Compiler &C, CompileJob Job) {
  // nvcc shows nothing earlier than the PTX of a debug build.
  if (C.IsNvcc)
    Job.Flags.push_back("-G");
  Compiled Made;
  if (Error E =
          handleErrors(compile(C, Job, C.IsNvcc ? Stage::Code : Stage::FrontEndIR).moveInto(Made),
                       [](const CompileError &) {}))
    return E;
  IRText IR(C.IsNvcc ? StringRef() : Made.Output);
  Ptx Module(C.IsNvcc ? Made.Output : StringRef(), absolutePath(".", Job.Directory));
  return gatherRequests({Job.target(), C.IsNvcc ? nullptr : &IR, &Module, /*Unoptimised=*/true});
}

} // namespace atomcheck
