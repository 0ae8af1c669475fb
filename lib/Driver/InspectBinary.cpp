// Each piece of code is a task of its own, except cubins: they share the starts of nvdisasm.
#include "Driver/InspectBinary.h"

#include "Driver/BinaryInputs.h"
#include "Driver/BinarySites.h"
#include "Driver/CubinBatch.h"
#include "Reader/Container.h"
#include "Support/Error.h"
#include "Support/Strings.h"
#include "Support/Workers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CrashRecoveryContext.h"

using namespace llvm;

namespace atomcheck {
namespace {

/// A decoder grows faster as it is used, and serves one thread at a time.
class Decoders {
public:
  Expected<AmdDecoder> take(const Target &T) {
    std::lock_guard Guard(Lock);
    auto Found = find_if(Idle, [&](const auto &Entry) { return Entry.first == &T; });
    if (Found == Idle.end())
      return AmdDecoder::create(T);
    AmdDecoder Decoder = std::move(Found->second);
    Idle.erase(Found);
    return Decoder;
  }

  void giveBack(const Target &T, AmdDecoder Decoder) {
    constexpr size_t MaxIdle = 4;
    std::lock_guard Guard(Lock);
    Idle.emplace_back(&T, std::move(Decoder));
    if (Idle.size() > MaxIdle)
      Idle.pop_front();
  }

private:
  std::mutex Lock;
  std::deque<std::pair<const Target *, AmdDecoder>> Idle;
};

class Inspection {
public:
  explicit Inspection(const BinaryOptions &Options) : Options(Options) {}

  void run(const BinaryFiles &Files) {
    for (const std::unique_ptr<BinaryFile> &File : Files)
      for (const Image &I : File->Found)
        if (I.Form == Form::Bundle || File->choose(I))
          Pieces.push_back({File.get(), &I});
    // The pieces of one target lie together, to share a decoder.
    stable_sort(Pieces, [](const Piece &A, const Piece &B) {
      return std::tie(A.Code->Form, A.Code->Arch) < std::tie(B.Code->Form, B.Code->Arch);
    });
    auto Cubins = std::stable_partition(Pieces.begin(), Pieces.end(),
                                        [](const Piece &P) { return P.Code->Form != Form::Cubin; });
    size_t Others = Cubins - Pieces.begin();
    forEachInParallel(Others, Options.Threads, "code objects read",
                      [&](size_t Index) { readGuarded(Pieces[Index]); });
    inspectCubins(MutableArrayRef(Pieces).drop_front(Others), Options);
  }

  std::vector<Piece> Pieces;

private:
  /// LLVM's DWARF reader was not written for damaged input.
  void readGuarded(Piece &P) {
    auto Read = [&] {
      if (Error E = read(P, *P.Code))
        P.File->fail(P.Code->Arch, std::move(E));
    };
    if (!P.File->failed() && !CrashRecoveryContext().RunSafely(Read))
      P.File->fail(P.Code->Arch, fail("its code is damaged in a way that crashed the reader"));
  }

  Error read(Piece &P, const Image &I) {
    std::unique_ptr<MemoryBuffer> Unpacked;
    if (Error E = unpack(I).moveInto(Unpacked))
      return E;
    StringRef Bytes = Unpacked->getBuffer();
    if (I.Form == Form::Bundle)
      return readBundle(P, Bytes);
    P.Read.push_back(I.Arch);
    BinarySites Sites(I.Arch, Options.WantListings);
    if (I.Form == Form::Ptx) {
      P.File->skip(I.Arch, "some code is PTX alone, which the driver compiles when it loads it; "
                           "its verdicts are unknown");
      return Sites.addPtx(Bytes, P.Result);
    }
    Expected<AmdDecoder> Decoder = Pool.take(Sites.T);
    if (!Decoder)
      return Decoder.takeError();
    Error E =
        Sites.addAmdObject(Bytes, *Decoder, !Options.Exhaustive && Sites.T.QuickScan, P.Result);
    Pool.giveBack(Sites.T, std::move(*Decoder));
    return E;
  }

  Error readBundle(Piece &P, StringRef Bytes) {
    Images Inner;
    if (Error E = findImages(Bytes).moveInto(Inner))
      return fail("in a compressed bundle: " + toString(std::move(E)));
    for (const Image &I : Inner) {
      if (I.Form == Form::Bundle)
        return fail("a compressed bundle holds another");
      if (!P.File->choose(I))
        continue;
      if (I.Form != Form::Cubin) {
        if (Error E = read(P, I))
          return E;
        continue;
      }
      Piece Cubin{P.File, &I};
      inspectCubins(Cubin, Options);
      append_range(P.Read, Cubin.Read);
      P.Result.append(std::move(Cubin.Result));
    }
    return Error::success();
  }

  const BinaryOptions &Options;
  Decoders Pool;
};

/// A skip becomes an error where it leaves the user's question with no answer at all.
void promoteSkips(Report &R, function_ref<bool(const Omission &)> Matters) {
  copy_if(R.Skips, std::back_inserter(R.Errors), Matters);
  erase_if(R.Skips, Matters);
}

} // namespace

Report inspectBinaries(ArrayRef<std::string> Paths, const BinaryOptions &Options) {
  Report R;
  if (Paths.empty())
    return R;
  BinaryFiles Files = openBinaries(Paths, Options, R);
  Inspection Work(Options);
  CrashRecoveryContext::Enable();
  Work.run(Files);
  CrashRecoveryContext::Disable();

  size_t Objects = 0, Sites = 0;
  std::set<const BinaryFile *> Read;
  std::set<std::string> Archs;
  for (const Piece &P : Work.Pieces)
    Sites += P.Result.Sites.size();
  R.Sites.reserve(Sites);
  for (Piece &P : Work.Pieces) {
    if (P.File->failed() || P.Read.empty())
      continue;
    Objects += P.Read.size();
    Archs.insert(P.Read.begin(), P.Read.end());
    Read.insert(P.File);
    for (Site &S : P.Result.Sites)
      S.Input = P.File->Path;
    for (Finding &F : P.Result.Findings)
      if (F.At.File.empty())
        F.At.File = P.File->Path;
    R.append(std::move(P.Result));
  }
  std::set<std::string> Satisfied;
  for (const std::unique_ptr<BinaryFile> &File : Files)
    File->conclude(R, Satisfied);
  promoteSkips(R, [&](const Omission &O) {
    return !Objects || (is_contained(Options.Archs, O.Arch) && !Satisfied.contains(O.Arch));
  });
  if (Objects)
    R.Toolchain = {
        {"binaries", counted(Objects, "code object") + " in " + counted(Read.size(), "file")},
        {"targets", join(Archs, ", ")}};
  return R;
}

} // namespace atomcheck
