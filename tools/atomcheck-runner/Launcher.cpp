// All the trials of a kernel are the blocks of one launch.
#include "Launcher.h"

#include "Runtime/Oracle/Oracle.h"
#include "Support/Files.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/MathExtras.h"

#include <random>
#include <unistd.h>

using namespace llvm;

namespace atomcheck::runtime {

Launcher::Image::Image(const Launch &L) : Blocks(L.blocks()) {
  for (Buffer Each : {Arenas, Results, runtime::Blocks, Offsets, Operands, Expectations}) {
    Starts[Each] = Bytes.size();
    append_range(Bytes, L.Buffers[Each]);
    Bytes.resize(alignTo(Bytes.size(), 256));
  }
  Written = Starts[runtime::Blocks];
}

Expected<Gpu::Handle> Launcher::kernel(const PlanEntry &Entry) {
  auto &[File, Module] = Modules[Entry.Module];
  if (!Module) {
    // A driver may load each kernel from the image only when it is first used, so it is kept.
    if (Error E = readFile(Options.Folder + "/" + Entry.Module).moveInto(File))
      return E;
    if (Error E = G.loadModule(File.data()).moveInto(Module))
      return E;
  }
  return G.findKernel(Module, Entry.Kernel);
}

const Launcher::Suite &Launcher::suite(const PlanEntry &Entry) {
  std::pair Key(Entry.Subject, findTarget(Entry.Arch)->waveSize());
  if (auto Known = Suites.find(Key); Known != Suites.end())
    return Known->second;
  // Neighbours in a plan share their trials; those far apart seldom do.
  if (Suites.size() == 64)
    Suites.clear();
  std::vector<Trial> Trials = makeTrials(Entry.Subject, Seed);
  Launch L;
  for (const Trial &T : Trials)
    L.add(T, Entry.Subject.Ty, Key.second);
  return Suites.emplace(Key, Suite{std::move(Trials), Image(L)}).first->second;
}

Expected<char *> Launcher::upload(const Image &Input) {
  Expected<char *> Base = G.scratch(Input.Bytes.size());
  if (Error E = Base ? G.upload(*Base, Input.Bytes) : Error::success())
    return E;
  return Base;
}

Error Launcher::launch(Gpu::Handle Kernel, const Image &Input, char *Base, unsigned SharedBytes) {
  char *Pointers[BufferCount];
  void *Arguments[BufferCount + 1];
  for (unsigned I = 0; I < BufferCount; ++I) {
    Pointers[I] = Base + Input.Starts[I];
    Arguments[I] = static_cast<void *>(&Pointers[I]);
  }
  Arguments[BufferCount] = &SharedBytes;
  alarm(Options.LimitSeconds);
  return G.launch(Kernel, Input.Blocks, BlockThreads, SharedBytes, Arguments);
}

Error Launcher::check(Gpu::Handle Kernel, const PlanEntry &Entry, Verdict &V) {
  const auto &[Trials, Input] = suite(Entry);
  char *Base = nullptr;
  if (Error E = upload(Input).moveInto(Base))
    return E;
  if (Error E = launch(Kernel, Input, Base, ArenaBytes))
    return E;
  if (Error E = G.wait()) {
    V.add({Fault::Device, toString(std::move(E))});
    return Error::success();
  }
  std::vector<uint8_t> Output(Input.Written);
  if (Error E = G.download(Output, Base))
    return E;

  Oracle Judge(Entry.Subject);
  Observed Seen{&Output[Input.Starts[Arenas]], &Output[Input.Starts[Results]]};
  for (const Trial &T : Trials) {
    ++V.Trials;
    if (!Judge.accepts(T, Seen)) {
      V.add(Judge.diagnose(T, Seen));
      return Error::success();
    }
    Seen.Memory += ArenaBytes;
    Seen.Results += T.Calls.size() * Entry.Subject.Ty.bytes();
  }
  V.Status = Status::Passed;
  V.Note = Judge.rule();
  return Error::success();
}

Error Launcher::time(Gpu::Handle Kernel, const Subject &S, Verdict &V) {
  constexpr unsigned WarmUps = 1, Repeats = 5, MostPerAddress = 4096;
  bool InShared = S.Memory == Space::Shared;
  // At this many addresses, no two threads that can meet share one.
  unsigned Most = InShared ? BlockThreads : Options.Updates;
  std::mt19937_64 Random(Seed);
  for (unsigned Addresses : {1U, 16U, 256U, 4096U, 0U}) {
    if (Addresses >= Most || (S.Uniform && Addresses != 1))
      continue;
    // A loop's time grows with the square of the threads that fight over one address.
    unsigned Updates = Addresses && !InShared
                           ? std::min(Options.Updates, std::max(Addresses, 4U) * MostPerAddress)
                           : Options.Updates;
    std::vector<Call> Calls(Updates);
    for (auto [I, C] : enumerate(Calls)) {
      C.Offset = (Addresses ? Random() % Addresses : I % Most) * S.Ty.bytes();
      // Operands of both signs keep a narrow float's sum where each add still changes it.
      for (unsigned Lane = 0; Lane < S.Ty.Lanes; ++Lane)
        C.Operand |=
            S.Ty.inLane(S.Ty.isFloat() ? S.Ty.fromDouble(double(Random() % 2048) / 1024 - 1)
                                       : Random() & ones(S.Ty.Width),
                        Lane);
    }
    Launch L;
    Addresses = Addresses ? Addresses : Most;
    unsigned Bytes = alignTo(Addresses * S.Ty.bytes(), 4);
    L.Buffers[Arenas].resize(Bytes);
    L.addCalls(Calls, S.Ty, 0, {}, InShared);
    Image Input(L);
    char *Base = nullptr;
    if (Error E = upload(Input).moveInto(Base))
      return E;
    std::array<float, WarmUps + Repeats> Times;
    for (float &Each : Times) {
      // Each launch starts from zeros, or after the first a min or max would have nothing to do.
      if (Error E = G.upload(Base, L.Buffers[Arenas]))
        return E;
      if (Error E = G.time([&] {
                       return launch(Kernel, Input, Base, InShared ? Bytes : 0);
                     }).moveInto(Each))
        return E;
    }
    std::sort(Times.begin() + WarmUps, Times.end());
    V.Timings.push_back({Addresses, Updates, Times[WarmUps + Repeats / 2]});
  }
  return Error::success();
}

Expected<Verdict> Launcher::run(const PlanEntry &Entry) {
  scope_exit Disarm([] { alarm(0); });
  Verdict V;
  Expected<Gpu::Handle> Kernel = kernel(Entry);
  if (!Kernel) {
    if (Error E = handleErrors(Kernel.takeError(), [](std::unique_ptr<DriverError> Problem) {
          return Problem->isWrongTarget() ? Error::success() : Error(std::move(Problem));
        }))
      return E;
    V.Note = "the device is " + G.devices()[0].Arch;
    return V;
  }
  if (Error E = check(*Kernel, Entry, V))
    return E;
  if (Error E = Options.Time && V.Status == Status::Passed && Entry.Subject.Memory != Space::Private
                    ? time(*Kernel, Entry.Subject, V)
                    : Error::success())
    return E;
  return V;
}

} // namespace atomcheck::runtime
