#include "Driver/Analyse.h"

#include "Analysis/Rules.h"
#include "Analysis/Sites.h"
#include "Support/Error.h"
#include "Support/Files.h"
#include "Toolchain/Flags.h"
#include "Toolchain/NvidiaTools.h"

using namespace llvm;

namespace atomcheck {

bool isUnoptimised(const CompileJob &Job) {
  return flagValue(Job.Flags, "-O") == "0" || debugsDevice(Job.Flags);
}

bool isPtxFile(StringRef Path) { return Path.ends_with(".ptx"); }

static Expected<std::vector<Judged>> sitesOfPtx(const Compiler &C, CompileJob Job, StringRef Text,
                                                Unit U) {
  Ptx Module(Text, absolutePath(".", Job.Directory));
  if (Module.target().empty())
    return fail(isPtxFile(Job.Source) ? "this is not PTX: it has no .target"
                                      : "the compiler's output is not PTX");
  U.PtxModule = &Module;
  // Most files stop here, and never pay for ptxas and nvdisasm. PTX from elsewhere is unchecked.
  bool Asks =
      U.IR && any_of(U.IR->functions(), [](const auto &F) { return !F.second.Requests.empty(); });
  if (!Asks && !Module.hasAtomics() && !isPtxFile(Job.Source))
    return std::vector<Judged>();

  // This maps SASS to the lines of the PTX, whether or not the PTX has source lines.
  Job.LineTables = true;
  std::string Cubin;
  if (Job.target().sm() < 70)
    U.Known.NoMachineCode = "atomcheck reads no SASS before sm_70, so this stops at PTX";
  else if (Error E = handleErrors(assemblePtx(C, Job, Text).moveInto(Cubin),
                                  [&](std::unique_ptr<CompileError> Failure) -> Error {
                                    if (!StringRef(Failure->Diagnostics)
                                             .contains("is not defined for option 'gpu-name'"))
                                      return Error(std::move(Failure));
                                    U.Known.NoMachineCode = "this CUDA's ptxas does not know " +
                                                            Job.Arch + ", so this stops at PTX";
                                    return Error::success();
                                  }))
    return E;
  if (Cubin.empty() && U.Known.NoMachineCode.empty())
    return fail("ptxas wrote an empty file");
  return sitesOfCubin(
      Cubin, U, [&](StringRef Bytes) { return disassembleSass(C.Kits, Job.target(), Bytes); });
}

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
  Unit U{
      {Job.target(), HasIR, C.IsNvcc && !isPtxFile(Job.Source)}, Job.Arch, HasIR ? &IR : nullptr};
  U.Unoptimised = isUnoptimised(Job) && (!C.IsNvcc || debugsDevice(Job.Flags));
  // These flags act in the front end.
  if (!Job.isIR())
    U.Known.Defaults = permissionsOf(Job.Flags, C.ClangMajor);
  U.WantListings = !Listings.empty();
  U.Expanded = &ExpandedIR;
  Analysed Result;
  if (Error E = (Job.target().isAMD() ? sitesOfAmdObject(Made.Output, U)
                                      : sitesOfPtx(C, Job, Made.Output, U))
                    .moveInto(Result.Sites))
    return E;
  for (Judged &J : Result.Sites)
    for (auto [Index, Text] : enumerate(J.S.Listings))
      if (!Listings.has(Listing(Index)))
        Text.clear();
  Result.IR = std::move(Made.IR);
  Result.Dependencies = std::move(Made.Dependencies);
  return Result;
}

Expected<std::vector<Judged>> sitesIfItCompiles(const Compiler &C, const CompileJob &Job) {
  Analysed Result;
  if (Error E = handleErrors(analyse(C, Job).moveInto(Result), [](const CompileError &) {}))
    return E;
  return std::move(Result.Sites);
}

} // namespace atomcheck
