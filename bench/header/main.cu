// Times atomics.h against CUDA's own functions and cuda::atomic_ref, checks the results of all
// three, and prints one CSV line for each cell. docs/header.md describes the method.
#include "cell.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <getopt.h>
#include <regex>
#include <string>

namespace {

constexpr unsigned MostThreads = 1 << 18, MostRounds = 64, LargestValue = 16;
constexpr unsigned LogAddresses[] = {4, 8, 12, 22}, LargestInShared = 12;
constexpr const char *Names[Contenders] = {"atomics.h", "CUDA's function", "cuda::atomic_ref"};

struct Settings {
  unsigned Threads = 1 << 17;
  unsigned Rounds = 0; ///< Zero: chosen for each cell.
  std::regex Only{""};
  bool Alone = false;
};

[[noreturn]] void quit(const char *Message) {
  std::fprintf(stderr, "header-bench: %s\n", Message);
  std::exit(2);
}

void require(cudaError_t Status) {
  if (Status != cudaSuccess)
    quit(cudaGetErrorString(Status));
}

Settings parse(int Count, char **Arguments) {
  const option Options[] = {{"threads", required_argument, nullptr, 't'},
                            {"rounds", required_argument, nullptr, 'r'},
                            {"only", required_argument, nullptr, 'o'},
                            {"alone", no_argument, nullptr, 'a'},
                            {}};
  Settings S;
  for (int Found; (Found = getopt_long(Count, Arguments, "", Options, nullptr)) != -1;) {
    if (Found == 't')
      S.Threads = std::strtoul(optarg, nullptr, 10);
    else if (Found == 'r')
      S.Rounds = std::strtoul(optarg, nullptr, 10);
    else if (Found == 'o')
      S.Only = optarg;
    else if (Found == 'a')
      S.Alone = true;
    else
      quit("the options are --threads N, --rounds N, --only REGEX (on the CSV line) and --alone");
  }
  if (!S.Threads || S.Threads % BlockSize || S.Threads > MostThreads || S.Rounds > MostRounds)
    quit("--threads must be a multiple of 256 up to 262144, and --rounds at most 64");
  return S;
}

unsigned runsFor(float Milliseconds) {
  return Milliseconds < 0.1 ? 41 : Milliseconds < 2 ? 7 : Milliseconds < 20 ? 3 : 1;
}

class Bench {
public:
  explicit Bench(Settings Given) : S(std::move(Given)) {
    size_t Slots = size_t(1) << LogAddresses[3];
    require(cudaMalloc(&B.Table, Slots * LargestValue));
    require(cudaMalloc(&B.Hits, Slots * sizeof(unsigned)));
    require(cudaMalloc(&B.Returned, size_t(S.Threads) * MostRounds * LargestValue));
    require(cudaMalloc(&B.Sums, sizeof(Evidence)));
    require(cudaEventCreate(&Start));
    require(cudaEventCreate(&Stop));
  }

  /// Returns whether every contender's results were right.
  bool measure(const Row &R, Cell C) {
    bool Loop = R.Where == Emulated::Everywhere || (R.Where == Emulated::InShared && C.Shared);
    std::string Key = std::string(R.Op) + "," + R.Type + (C.Shared ? ",shared," : ",global,") +
                      (Loop ? "emulated," : "native,") + std::to_string(C.addresses()) +
                      (C.Skewed ? ",skewed" : ",uniform") + (C.Used ? ",used" : ",unused");
    if (!std::regex_search(Key, S.Only))
      return true;
    std::vector<int> Field;
    for (int Who = Header; Who < (S.Alone ? CudaFunction : Contenders); ++Who)
      if (R.Run[Who])
        Field.push_back(Who);

    C.Rounds = 0; // Loads the kernels.
    for (int Who : Field)
      time(R, C, Who);

    // Short cells get more rounds, so that the launch does not hide a difference.
    std::vector<float> Times[Contenders];
    Evidence Found[Contenders] = {};
    for (C.Rounds = std::max(S.Rounds, 1u);; C.Rounds *= 4) {
      float Rival = 1e9;
      for (int Who : Field) {
        Times[Who] = {time(R, C, Who)};
        Found[Who] = check(R, C);
        Rival = Who == Header ? Rival : std::min(Rival, Times[Who][0]);
      }
      if (S.Rounds || Rival > 0.2 || C.Rounds == MostRounds)
        break;
    }
    for (unsigned Run = 1; Run < runsFor(0); ++Run)
      for (int Who : Field)
        if (Run < runsFor(Times[Who][0]))
          Times[Who].push_back(time(R, C, Who));

    bool Right = true;
    for (int Who : Field) {
      if (Found[Who].Imbalance || Found[Who].Memory != Found[Field.back()].Memory) {
        std::fprintf(stderr, "header-bench: %s: wrong result from %s\n", Key.c_str(), Names[Who]);
        Right = false;
      }
    }
    std::printf("%s,%u", Key.c_str(), C.Threads * C.Rounds);
    for (std::vector<float> &Runs : Times) {
      std::sort(Runs.begin(), Runs.end());
      Runs.empty() ? std::printf(",") : std::printf(",%.1f", 1000 * Runs[Runs.size() / 2]);
    }
    std::printf(",%s\n", Right ? "right" : "wrong");
    std::fflush(stdout);
    return Right;
  }

private:
  /// In milliseconds.
  float time(const Row &R, const Cell &C, int Who) {
    R.Reset(C, B);
    require(cudaEventRecord(Start));
    R.Run[Who](C, B);
    require(cudaEventRecord(Stop));
    require(cudaGetLastError());
    require(cudaEventSynchronize(Stop));
    float Elapsed;
    require(cudaEventElapsedTime(&Elapsed, Start, Stop));
    return Elapsed;
  }

  Evidence check(const Row &R, const Cell &C) {
    require(cudaMemset(B.Hits, 0, C.slots() * sizeof(unsigned)));
    require(cudaMemset(B.Sums, 0, sizeof(Evidence)));
    R.Check(C, B);
    require(cudaGetLastError());
    Evidence Found;
    require(cudaMemcpy(&Found, B.Sums, sizeof(Found), cudaMemcpyDeviceToHost));
    return Found;
  }

  Settings S;
  Buffers B = {};
  cudaEvent_t Start = nullptr, Stop = nullptr;
};

} // namespace

int main(int Count, char **Arguments) try {
  Settings S = parse(Count, Arguments);
  cudaDeviceProp Card;
  require(cudaGetDeviceProperties(&Card, 0));
  std::printf("# %s, nvcc %d.%d.%d, %u threads\n", Card.name, __CUDACC_VER_MAJOR__,
              __CUDACC_VER_MINOR__, __CUDACC_VER_BUILD__, S.Threads);
  std::puts("op,type,space,rivals,addresses,spread,result,updates,header_us,function_us,"
            "atomic_ref_us,check");

  std::vector<Row> Rows;
  addNarrowIntegers(Rows);
  addWideIntegers(Rows);
  addFloats(Rows);
  Bench Runner(S);
  bool Right = true;
  for (const Row &R : Rows)
    for (bool Shared : {false, true})
      for (unsigned Log : LogAddresses)
        for (bool Skewed : {false, true})
          for (bool Used : {false, true})
            if ((!Shared || (R.InShared && Log <= LargestInShared)) && (R.Returns || !Used))
              Right &= Runner.measure(R, {S.Threads, 0, Log, Skewed, Shared, Used});
  return Right ? 0 : 1;
} catch (const std::regex_error &) {
  quit("--only needs a regular expression");
}
