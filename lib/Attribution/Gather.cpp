#include "Attribution/Gather.h"

#include "Attribution/CallChains.h"
#include "Attribution/Listings.h"
#include "Reader/AmdObject.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace atomcheck {

const SourceFunctions *Unit::functions() const {
  return IR ? &IR->functions() : PtxModule ? &PtxModule->functions() : nullptr;
}

namespace {

Trace traceOf(const Observation *O) {
  auto Copy = [](const Inst *I, const CasShape &Shape) -> std::optional<Instruction> {
    if (!I)
      return std::nullopt;
    return Instruction{I->Kind, I->Access, I->Address, I->mnemonic().str(), I->Callee.str(), Shape};
  };
  return {Copy(O->FromPtx, O->PtxShape), Copy(O->Machine, O->Shape)};
}

/// Clang's IR for CUDA's functions asks for more than CUDA promises, differs by release, and loses
/// the sign. The promise is in the name of the function that wraps the builtin, in Clang's own
/// header: `__uAtomicMax_block`.
std::optional<Atomic> promiseOfCuda(const Request &R) {
  auto [Prefix, Rest] = StringRef(R.InnermostFunction).split("Atomic");
  if (Rest.empty() || !Prefix.consume_front("__") || R.Where.front().Author != Author::Vendor)
    return std::nullopt;
  Atomic Promised = R;
  Promised.Scope = Rest.ends_with("_system")  ? Scope::System
                   : Rest.ends_with("_block") ? Scope::Block
                                              : Scope::Device;
  Promised.Order = Ordering::Relaxed;
  if (Prefix.starts_with("u") && heedsSign(R.Operation))
    Promised.Ty = typeOf(Element::Unsigned, info(R.Ty).bits());
  return Promised;
}

class Gatherer {
public:
  explicit Gatherer(const Unit &U) : U(U) {}

  const SourceFunction *source(StringRef Name) const {
    const SourceFunctions *All = U.functions();
    auto Found = All ? All->find(Name) : SourceFunctions::const_iterator();
    return All && Found != All->end() ? &Found->second : nullptr;
  }

  void add(ArrayRef<Function> Functions, bool WithPlainAccesses) {
    CasShapes Shapes = classify(Functions);
    for (const Function &F : Functions)
      if (!F.IsContext)
        add(observe(F, Shapes, WithPlainAccesses));
  }

  void add(const Observed &Seen) {
    bool HasUndecoded = Seen.Machine && Seen.Machine->HasUndecoded;
    std::string Kernel = Seen.Machine ? Seen.Machine->Name : Seen.SourceName;
    for (const Match &M : match(U.IR ? source(Seen.SourceName) : nullptr, Seen)) {
      Evidence &E = add(M.Asked, M.From, M.Fate, Seen.SourceName);
      E.Kernel = Kernel;
      append_range(E.Performers, map_range(M.Performers, traceOf));
      append_range(E.Companions, map_range(M.Companions, traceOf));
      E.HasMachineCode = Seen.Machine;
      E.FunctionHasUndecoded = HasUndecoded;
      E.LoopAuthor = authorOfLoop(M, Seen);
      // A cubin's calls between sections are not followed.
      E.CallerMayLoop = !U.functions() && !U.T.isAMD();
      if (U.WantListings)
        E.Listings = listingsOf(M, Seen, U.IR, U.Expanded);
    }
    if (HasUndecoded)
      add({}, Level::Machine, Fate::Undecoded, Kernel);
  }

  Evidence &add(const Request &Asked, Level From, Fate What, StringRef Function) {
    Evidence &E = All.emplace_back(Evidence{.Asked = Asked, .From = From, .Fate = What});
    E.Function = E.Kernel = Function;
    Authors.mark(E.Asked.Where);
    // The runtime library comes without line tables.
    E.Asked.InRuntime |= Asked.Where.empty() && isRuntimeFunction(Function);
    if (!U.T.isAMD())
      E.Promised = promiseOfCuda(E.Asked);
    return E;
  }

  std::vector<Evidence> finish() {
    return U.functions() ? followCalls(std::move(All), U, Authors) : std::move(All);
  }

private:
  /// The CAS itself nearly always lies in a header. The branches that repeat it tell who wrote the
  /// loop.
  Author authorOfLoop(const Match &M, const Observed &Seen) {
    const Function *Code = Seen.PtxCode ? Seen.PtxCode : Seen.Machine;
    Author Found = Author::User;
    for (const Observation *O : Code->Locate ? M.Performers : std::vector<const Observation *>())
      for (const Inst *Branch : (O->FromPtx ? O->PtxShape : O->Shape).Branches) {
        Frames Where = Code->Locate(*Branch);
        Authors.mark(Where);
        auto Header = find_if(reverse(Where), [](const Frame &F) { return F.inWrapperHeader(); });
        if (Header != Where.rend())
          Found = Header->Author;
        else if (!Where.empty() && Where.front().Line)
          return Author::User;
      }
    return Found;
  }

  const Unit &U;
  AuthorCache Authors;
  std::vector<Evidence> All;
};

} // namespace

std::vector<Evidence> gatherFromFunctions(ArrayRef<Function> Functions, const Unit &U) {
  Gatherer G(U);
  G.add(Functions, /*WithPlainAccesses=*/false);
  return G.finish();
}

Expected<std::vector<Evidence>> gatherFromAmdObject(StringRef Object, const Unit &U) {
  Expected<AmdDecoder> Decoder = AmdDecoder::create(U.T);
  if (!Decoder)
    return Decoder.takeError();
  Gatherer G(U);
  auto Wanted = [&](StringRef Name, StringRef Bytes) {
    const SourceFunction *Source = G.source(Name);
    return !Source || !Source->Requests.empty() || Source->HasInlineAsm ||
           Decoder->mayHoldAtomic(Bytes);
  };
  if (Error E = readAmdObject(Object, *Decoder, Wanted, [&](ArrayRef<Function> Functions) {
        G.add(Functions, /*WithPlainAccesses=*/true);
      }))
    return E;
  return G.finish();
}

Expected<std::vector<Evidence>> gatherFromCubin(StringRef Cubin, const Unit &U,
                                                RawDisassembler Disassemble) {
  Gatherer G(U);
  std::vector<CubinFunction> Functions;
  if (Error E = readCubin(Cubin).moveInto(Functions))
    return E;
  SmallPtrSet<const Function *, 16> WithAtomics;
  for (const Function &F : U.PtxModule->code())
    if (const SourceFunction *Source = G.source(F.Name);
        any_of(F.Code, isPtxAtomic) || (Source && !Source->Requests.empty()))
      WithAtomics.insert(&F);
  erase_if(Functions, [&](const CubinFunction &F) {
    return !F.PtxLines.empty() && none_of(make_second_range(F.PtxLines), [&](unsigned Line) {
      return WithAtomics.contains(U.PtxModule->functionAt(Line));
    });
  });

  SassDecoder Decoder(U.T);
  Expected<std::vector<Function>> Decoded =
      decodeSass(Decoder, map_to_vector(Functions, [](const CubinFunction &F) { return F.Bytes; }),
                 Disassemble);
  if (!Decoded)
    return Decoded.takeError();
  for (auto [Lines, Sass] : zip(Functions, *Decoded)) {
    Sass.Name = Lines.Name;
    for (const Observed &Seen : observe(Sass, Lines, *U.PtxModule))
      G.add(Seen);
  }
  return G.finish();
}

std::vector<Evidence> gatherFromPtx(const Unit &U) {
  Gatherer G(U);
  for (const Function &F : U.PtxModule->code())
    G.add(observePtxAlone(F));
  return G.finish();
}

std::vector<Evidence> gatherRequests(const Unit &U) {
  Gatherer G(U);
  if (U.IR) {
    for (const auto &[Name, F] : U.IR->functions())
      for (const Request &Asked : F.Requests)
        G.add(Asked, Level::IR, Fate::OptimisedAway, Name);
  } else {
    for (const Function &F : U.PtxModule->code())
      for (const Inst &I : make_filter_range(F.Code, isPtxAtomic))
        G.add({I.Access, F.Locate(I)}, Level::Ptx, Fate::OptimisedAway, F.Name);
  }
  return G.finish();
}

} // namespace atomcheck
