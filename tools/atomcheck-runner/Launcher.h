// Launches the kernels of a plan on one GPU, and judges or times them.
#pragma once

#include "Gpu.h"
#include "Runtime/Oracle/Launch.h"
#include "Runtime/Oracle/Plan.h"
#include "llvm/ADT/StringMap.h"

#include <map>

namespace atomcheck::runtime {

struct RunnerOptions {
  std::string Folder;
  /// Stands in for the vendor's library.
  std::string Library;
  /// For the trials of one kernel, or one timed launch of it.
  unsigned LimitSeconds = 10;
  bool Time = false;
  /// In one timed launch.
  unsigned Updates = 1 << 18;
};

class Launcher {
public:
  Launcher(Gpu &G, const RunnerOptions &Options, uint64_t Seed)
      : G(G), Options(Options), Seed(Seed) {}

  /// A kernel's fault is a verdict, after which the device is of no more use to this process.
  /// Past the time limit, SIGALRM ends the process.
  llvm::Expected<Verdict> run(const PlanEntry &Entry);

private:
  /// A launch's buffers in one piece, with those that the kernel writes first.
  struct Image {
    std::vector<uint8_t> Bytes;
    std::array<size_t, BufferCount> Starts;
    size_t Written;
    unsigned Blocks;

    explicit Image(const Launch &L);
  };
  struct Suite {
    std::vector<Trial> Trials;
    Image Input;
  };

  llvm::Expected<Gpu::Handle> kernel(const PlanEntry &Entry);
  const Suite &suite(const PlanEntry &Entry);
  llvm::Expected<char *> upload(const Image &Input);
  llvm::Error launch(Gpu::Handle Kernel, const Image &Input, char *Base, unsigned SharedBytes);
  llvm::Error check(Gpu::Handle Kernel, const PlanEntry &Entry, Verdict &V);
  llvm::Error time(Gpu::Handle Kernel, const Subject &S, Verdict &V);

  Gpu &G;
  const RunnerOptions &Options;
  uint64_t Seed;
  llvm::StringMap<std::pair<std::string, Gpu::Handle>> Modules;
  std::map<std::pair<Subject, unsigned>, Suite> Suites;
};

} // namespace atomcheck::runtime
