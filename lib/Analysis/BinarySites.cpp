#include "Analysis/BinarySites.h"

#include "Analysis/Findings.h"
#include "Reader/AmdObject.h"
#include "Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;

namespace atomcheck {

bool hasShortcut(StringRef Arch) {
  // test/Binary/counts-*.test checks each of these.
  static constexpr StringLiteral Checked[] = {"gfx803", "gfx900", "gfx906",  "gfx908",  "gfx90a",
                                              "gfx942", "gfx950", "gfx1030", "gfx1100", "gfx1201",
                                              "sm_75",  "sm_80",  "sm_86",   "sm_89",   "sm_90",
                                              "sm_100", "sm_103", "sm_110",  "sm_120",  "sm_121"};
  const Target *T = findTarget(Arch);
  return T && is_contained(Checked, T->Name);
}

Unit binaryUnit(StringRef Arch, bool WantListings) {
  Unit U{{*findTarget(Arch)}, Arch.str()};
  U.WantListings = WantListings;
  return U;
}

/// nvcc prefixes a static function of relocatable code with a hash that changes with each build:
/// `__nv_static_N_`, then N characters and an underscore.
static std::string readableName(StringRef Name) {
  // The demangler recurses, and no real name comes near this.
  constexpr size_t MaxLength = 16 << 10;
  StringRef Rest = Name;
  if (size_t Length = 0; Rest.consume_front("__nv_static_") && !Rest.consumeInteger(10, Length) &&
                         Length < Rest.size() && Rest.substr(Length + 1).starts_with("_"))
    Name = Rest.substr(Length + 2);
  return Name.size() > MaxLength ? Name.str() : demangle(Name);
}

static void add(std::vector<Judged> Sites, const Unit &U, Report &Into) {
  for (Judged &J : Sites) {
    if (!isReadModifyWrite(J.S.Operation))
      continue;
    // On AMD, scope lies in the fences around an atomic too, and nothing ties them to it.
    if (U.Known.T.isAMD())
      J.S.EmittedScope = Scope::Unknown;
    size_t Before = Into.Findings.size();
    addFindings(J, U.Known.T, Into.Findings);
    // Thousands of sites without a line would give the same finding.
    if (Before && Into.Findings.size() == Before + 1 && J.S.Where.empty() &&
        Into.Findings[Before - 1].Message == Into.Findings.back().Message)
      Into.Findings.pop_back();
    Into.Sites.push_back(std::move(J.S));
  }
}

void addSitesOfFunction(const Function &F, const Unit &U, Report &Into) {
  std::vector<Judged> Sites = sitesOf(observe(F, /*WithPlainAccesses=*/false), U);
  if (Sites.empty())
    return;
  std::string Kernel = readableName(F.Name);
  for (Judged &J : Sites)
    J.S.Kernel = Kernel;
  add(std::move(Sites), U, Into);
}

Error addSitesOfAmdObject(StringRef Object, AmdDecoder &Decoder, bool Shortcut, const Unit &U,
                          Report &Into) {
  return readAmdObject(
      Object, Decoder,
      [&](StringRef, StringRef Bytes) { return !Shortcut || Decoder.mayHoldAtomic(Bytes); },
      [&](const Function &F) { addSitesOfFunction(F, U, Into); });
}

Error addSitesOfPtx(StringRef Text, Unit U, Report &Into) {
  Ptx Module(Text.rtrim('\0'), "");
  if (Module.target().empty())
    return fail("its PTX has no .target");
  U.PtxModule = &Module;
  U.Known.NoMachineCode = "the binary has PTX alone, and the driver will decide";
  Expected<std::vector<Judged>> Sites = sitesOfCubin("", U, nullptr);
  if (!Sites)
    return Sites.takeError();
  add(std::move(*Sites), U, Into);
  return Error::success();
}

} // namespace atomcheck
