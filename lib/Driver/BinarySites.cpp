#include "Driver/BinarySites.h"

#include "Attribution/Gather.h"
#include "Checks/Findings.h"
#include "Reader/AmdObject.h"
#include "Support/Error.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace atomcheck {

static void add(ArrayRef<Evidence> All, const Context &C, Report &Into) {
  for (Verdict &V : decideAll(All, C)) {
    if (!isReadModifyWrite(V.S.Operation))
      continue;
    // On AMD, scope lies in the fences around an atomic too, and nothing ties them to it.
    if (C.T.isAMD())
      V.S.EmittedScope = Scope::Unknown;
    size_t Before = Into.Findings.size();
    addFindings(V, C.T, Into.Findings);
    // Thousands of sites without a line would give the same finding.
    if (Before && Into.Findings.size() == Before + 1 && V.S.Where.empty() &&
        Into.Findings[Before - 1].Message == Into.Findings.back().Message)
      Into.Findings.pop_back();
    Into.Sites.push_back(std::move(V.S));
  }
}

void BinarySites::addFunctions(ArrayRef<Function> Functions, Report &Into) const {
  add(gatherFromFunctions(Functions, {.T = T, .WantListings = WantListings}), {T, Arch}, Into);
}

Error BinarySites::addAmdObject(StringRef Object, AmdDecoder &Decoder, bool QuickScan,
                                Report &Into) const {
  return readAmdObject(
      Object, Decoder,
      [&](StringRef, StringRef Bytes) { return !QuickScan || Decoder.mayHoldAtomic(Bytes); },
      [&](ArrayRef<Function> Functions) { addFunctions(Functions, Into); });
}

Error BinarySites::addPtx(StringRef Text, Report &Into) const {
  Ptx Module(Text.rtrim('\0'), "");
  if (Module.target().empty())
    return fail("its PTX has no .target");
  add(gatherFromPtx({.T = T, .PtxModule = &Module, .WantListings = WantListings}),
      {.T = T,
       .Arch = Arch,
       .NoMachineCode = "the binary has PTX alone, and the driver will decide"},
      Into);
  return Error::success();
}

} // namespace atomcheck
