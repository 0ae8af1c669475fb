#include "Analysis/Sites.h"

#include "Analysis/CallChains.h"
#include "Analysis/Listings.h"
#include "Reader/AmdObject.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;

namespace atomcheck {
namespace {

const SourceFunctions *sourceFunctions(const Unit &U) {
  return U.IR ? &U.IR->functions() : U.PtxModule ? &U.PtxModule->functions() : nullptr;
}

const SourceFunction *findSource(const Unit &U, StringRef Name) {
  const SourceFunctions *All = sourceFunctions(U);
  auto Found = All ? All->find(Name) : SourceFunctions::const_iterator();
  return All && Found != All->end() ? &Found->second : nullptr;
}

/// A header's function may load before its loop, or fence before its atomic. To the user who
/// called it, that is one atomic.
void foldHeaderParts(std::vector<Judged> &Sites) {
  auto IsPart = [](const Site &S) {
    return (S.Operation == Op::Load || S.Operation == Op::Fence) && !S.Where.empty() &&
           S.Where.front().inWrapperHeader();
  };
  std::map<Frames, Op> Wholes;
  for (const Judged &J : Sites)
    if (J.S.Operation != Op::Fence && !J.S.Where.empty() && !J.S.userFrame()->inWrapperHeader())
      if (Op &Whole = Wholes[J.S.userFrames()]; Whole == Op::Unknown || Whole == Op::Load)
        Whole = J.S.Operation;
  erase_if(Sites, [&](const Judged &J) {
    auto Whole = IsPart(J.S) ? Wholes.find(J.S.userFrames()) : Wholes.end();
    return Whole != Wholes.end() && Whole->second != J.S.Operation;
  });
}

std::vector<Judged> finish(std::vector<Judged> Sites, const Unit &U) {
  StringMap<InlinedCalls> Inlined;
  auto NameHeaderCall = [&](StringRef Function, const Frames &Where) {
    auto [Entry, IsNew] = Inlined.try_emplace(Function);
    if (IsNew)
      Entry->second = U.IR ? U.IR->inlinedFrom(Function, AtomicsHeader)
                           : U.PtxModule->inlinedFrom(Function, AtomicsHeader);
    return Entry->second[Where];
  };
  if (const SourceFunctions *All = sourceFunctions(U))
    Sites = followCalls(std::move(Sites), *All, U.Unoptimised, NameHeaderCall);
  for (Judged &J : Sites)
    J.S.Kernel = demangle(J.S.Kernel);
  return Sites;
}

} // namespace

std::vector<Judged> sitesOf(const Observed &Seen, const Unit &U) {
  const SourceFunction *Source = findSource(U, Seen.SourceName);
  std::vector<Match> Matches =
      match(Source ? ArrayRef(Source->Requests) : ArrayRef<Request>(), Seen);
  std::vector<Judged> Sites;
  for (const Match &M : Matches) {
    Match Shared = M;
    if (M.MergedInto)
      Shared.Main = Matches[*M.MergedInto].Main;
    Judged &J = Sites.emplace_back(judge(Shared, Seen, U.Known));
    J.Function = Seen.SourceName;
    J.S.Arch = U.Arch;
    J.S.Kernel = Seen.Machine ? Seen.Machine->Name : Seen.SourceName;
    J.S.InRuntime = M.Asked.InRuntime || isRuntimeFunction(Seen.SourceName);
    if (U.WantListings)
      addListings(J.S, Shared, Seen, U.IR, U.Expanded);
    if (M.MergedInto) {
      J.S.Instructions.clear();
      J.S.Reason += (J.S.Reason.empty() ? "" : "; ") +
                    std::string("it shares its instruction with an atomic of the same kind");
    }
  }
  foldHeaderParts(Sites);
  // Any of those bytes may be an atomic.
  if (Seen.Machine && Seen.Machine->HasUndecoded) {
    Judged &J = Sites.emplace_back();
    J.Function = J.S.Kernel = Seen.Machine->Name;
    J.S.Arch = U.Arch;
    J.S.Reason = UndecodedReason;
  }
  return Sites;
}

Expected<std::vector<Judged>> sitesOfAmdObject(StringRef Object, const Unit &U) {
  std::vector<Judged> Sites;
  auto Wanted = [&](StringRef Name, StringRef) {
    const SourceFunction *Source = findSource(U, Name);
    return !Source || !Source->Requests.empty() || Source->HasInlineAsm;
  };
  Error E = readAmdObject(Object, U.Known.T, Wanted, [&](const Function &F) {
    std::vector<Judged> More = sitesOf(observe(F, /*WithPlainAccesses=*/true), U);
    std::move(More.begin(), More.end(), std::back_inserter(Sites));
  });
  if (E)
    return E;
  return finish(std::move(Sites), U);
}

Expected<std::vector<Judged>> sitesOfCubin(StringRef Cubin, const Unit &U,
                                           RawDisassembler Disassemble) {
  std::vector<Judged> Sites;
  auto Add = [&](const Observed &Seen) {
    std::vector<Judged> More = sitesOf(Seen, U);
    std::move(More.begin(), More.end(), std::back_inserter(Sites));
  };
  if (Cubin.empty()) {
    for (const Function &F : U.PtxModule->code())
      Add(observePtxAlone(F));
    return finish(std::move(Sites), U);
  }

  std::vector<CubinFunction> Functions;
  if (Error E = readCubin(Cubin).moveInto(Functions))
    return E;
  SmallPtrSet<const Function *, 16> WithAtomics;
  for (const Function &F : U.PtxModule->code())
    if (const SourceFunction *Source = findSource(U, F.Name);
        any_of(F.Code, isPtxAtomic) || (Source && !Source->Requests.empty()))
      WithAtomics.insert(&F);
  erase_if(Functions, [&](const CubinFunction &F) {
    return !F.PtxLines.empty() && none_of(make_second_range(F.PtxLines), [&](unsigned Line) {
      return WithAtomics.contains(U.PtxModule->functionAt(Line));
    });
  });

  std::vector<Function> Decoded;
  if (Error E = decodeSass(map_to_vector(Functions, [](const CubinFunction &F) { return F.Bytes; }),
                           Disassemble)
                    .moveInto(Decoded))
    return E;
  for (auto [Lines, Sass] : zip(Functions, Decoded)) {
    Sass.Name = Lines.Name;
    for (const Observed &Seen : observe(Sass, Lines, *U.PtxModule))
      Add(Seen);
  }
  return finish(std::move(Sites), U);
}

} // namespace atomcheck
