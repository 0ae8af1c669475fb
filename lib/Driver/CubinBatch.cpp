// nvdisasm is given a native atomic by itself, and a function with a CAS as a whole, since the
// classifier follows its data flow.
#include "Driver/CubinBatch.h"

#include "Driver/BinarySites.h"
#include "Reader/Cubin.h"
#include "Reader/SassScan.h"
#include "Support/Error.h"
#include "Support/Workers.h"
#include "Toolchain/NvidiaTools.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

namespace atomcheck {
namespace {

/// These bound the memory: the bytes unpacked, and the bytes decoded, at one time.
constexpr uint64_t MaxUnpacked = 256 << 20, MaxDecoded = 16 << 20;

/// Cubins of one target.
class Batch {
public:
  Batch(MutableArrayRef<Piece> Pieces, const BinaryOptions &Options, const Sdk &Kits)
      : Pieces(Pieces), Options(Options), Kits(Kits), Cubins(Pieces.size()),
        Sites(Pieces.front().Code->Arch, Options.WantListings),
        Shortcut(!Options.Exhaustive && Sites.T.QuickScan) {}

  /// A cubin that cannot be read fails its own file. What is returned has no known owner.
  Error run() {
    forEachInParallel(Pieces.size(), Options.Threads, "cubins unpacked", [&](size_t Index) {
      if (Piece &P = Pieces[Index]; !P.File->failed())
        if (Error E = open(*P.Code, Cubins[Index]))
          P.File->fail(Sites.Arch, std::move(E));
    });
    std::vector<Task> Tasks;
    for (auto [P, C] : zip(Pieces, Cubins))
      if (!P.File->failed())
        for (const CubinFunction &F : C.Functions)
          Tasks.push_back({&P, &F, Shortcut ? Scan.survey(F.Bytes) : Opcodes()});
    if (Shortcut) {
      if (Error E = Scan.learn(Sites.T, [&](StringRef Bytes) { return disassemble(Bytes); }))
        return E;
      erase_if(Tasks, [&](const Task &T) { return !Scan.hasAtomic(T.Used); });
      for (Task &T : Tasks)
        T.Whole = Scan.hasCas(T.Used);
    }
    for (MutableArrayRef<Task> Rest = Tasks; !Rest.empty();) {
      size_t Count = 0;
      for (uint64_t Size = 0; Count < Rest.size() && Size < MaxDecoded; ++Count)
        Size += Rest[Count].Whole ? Rest[Count].Code->Bytes.size() : 0;
      if (Error E = judge(Rest.take_front(Count)))
        return E;
      Rest = Rest.drop_front(Count);
    }
    for (Task &T : Tasks)
      T.Owner->Result.append(std::move(T.Result));
    for (Piece &P : Pieces)
      P.Read = {Sites.Arch};
    return Error::success();
  }

private:
  struct Cubin {
    std::unique_ptr<MemoryBuffer> Bytes;
    std::vector<CubinFunction> Functions;
  };
  struct Task {
    Piece *Owner;
    const CubinFunction *Code;
    Opcodes Used;
    bool Whole = true;
    Report Result;
  };

  static Error open(const Image &I, Cubin &C) {
    if (Error E = unpack(I).moveInto(C.Bytes))
      return E;
    if (Error E = readCubin(C.Bytes->getBuffer(), /*WithChains=*/true).moveInto(C.Functions))
      return E;
    for (const CubinFunction &F : C.Functions)
      if (Error E = SassDecoder::check(F.Bytes))
        return E;
    return Error::success();
  }

  Expected<std::string> disassemble(StringRef Bytes) const {
    return disassembleSass(Kits, Sites.T, Bytes);
  }

  /// Calls `Visit` with each run of bytes that the task needs, and its address.
  void forEachRun(const Task &T, function_ref<void(StringRef, uint64_t)> Visit) const {
    if (T.Whole)
      return Visit(T.Code->Bytes, 0);
    Scan.forEachAtomic(T.Code->Bytes, [&](uint64_t Offset) {
      Visit(T.Code->Bytes.substr(Offset, SassInstructionSize), Offset);
    });
  }

  Error judge(MutableArrayRef<Task> Tasks) {
    SassDecoder Decoder(Sites.T, /*IgnoreScheduling=*/Shortcut);
    // Should a CAS share its opcode with another atomic, the second pass fetches its function.
    for (int Pass = 0; Pass < 2; ++Pass) {
      for (Task &T : Tasks) {
        if (Pass && (T.Whole || !showsCas(T, Decoder)))
          continue;
        T.Whole |= Pass > 0;
        forEachRun(T, [&](StringRef Run, uint64_t) { Decoder.request(Run); });
      }
      if (Error E = Decoder.flush([&](StringRef Bytes) { return disassemble(Bytes); },
                                  hardware_concurrency(Options.Threads).compute_thread_count()))
        return E;
    }
    forEachInParallel(Tasks.size(), Options.Threads, "functions judged", [&](size_t Index) {
      Task &T = Tasks[Index];
      Function F{T.Code->Name.str()};
      forEachRun(T, [&](StringRef Run, uint64_t Address) { Decoder.append(Run, Address, F); });
      locateByChains(F, *T.Code);
      Sites.addFunctions(F, T.Result);
    });
    return Error::success();
  }

  bool showsCas(const Task &T, const SassDecoder &Decoder) const {
    bool Found = false;
    forEachRun(T, [&](StringRef Run, uint64_t) { Found |= Decoder.peek(Run).Kind == Kind::Cas; });
    return Found;
  }

  MutableArrayRef<Piece> Pieces;
  const BinaryOptions &Options;
  const Sdk &Kits;
  std::vector<Cubin> Cubins;
  BinarySites Sites;
  bool Shortcut;
  SassScan Scan;
};

void runBatch(MutableArrayRef<Piece> Pieces, const BinaryOptions &Options, const Sdk &Kits) {
  Error E = Batch(Pieces, Options, Kits).run();
  if (!E)
    return;
  std::string Message = toString(std::move(E));
  StringRef Arch = Pieces.front().Code->Arch,
            Illegal = StringRef(Message).split("nvdisasm error").second;
  BinaryFile *Middle = Pieces[Pieces.size() / 2].File;
  if (StringRef(Message).contains("is not defined for option 'binary'")) {
    for (Piece &P : Pieces)
      P.File->skip(Arch, "this nvdisasm does not know the target");
  } else if (Illegal.empty() || Pieces.front().File == Pieces.back().File) {
    // The address that nvdisasm gives is not one of the file's.
    if (!Illegal.empty())
      Message = "nvdisasm rejects its code: " +
                Illegal.split('\n').first.split(" at address").first.ltrim(" :").str();
    for (Piece &P : Pieces)
      P.File->fail(Arch, fail(Message));
  } else {
    // Halve the batch until the fault has an owner.
    bool AtFront = Middle == Pieces.front().File;
    size_t Cut =
        find_if(Pieces, [&](Piece &P) { return (P.File == Middle) != AtFront; }) - Pieces.begin();
    runBatch(Pieces.take_front(Cut), Options, Kits);
    runBatch(Pieces.drop_front(Cut), Options, Kits);
  }
}

} // namespace

void inspectCubins(MutableArrayRef<Piece> Cubins, const BinaryOptions &Options) {
  Sdk Kits = Cubins.empty() ? Sdk() : Sdk::find();
  while (!Cubins.empty()) {
    size_t Count = 1;
    for (uint64_t Size = Cubins.front().Code->size();
         Count < Cubins.size() && Cubins[Count].Code->Arch == Cubins.front().Code->Arch &&
         (Size += Cubins[Count].Code->size()) <= MaxUnpacked;)
      ++Count;
    runBatch(Cubins.take_front(Count), Options, Kits);
    Cubins = Cubins.drop_front(Count);
  }
}

} // namespace atomcheck
