// An entry's name hashes the command and the tools. It holds a checksum, the fingerprint of the
// files that were read, their names, and the report, each ended by a NUL.
#include "Driver/Cache.h"

#include "Report/Json.h"
#include "Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace atomcheck {

Cache::Cache(const InspectOptions &Options) : Options(Options) {}

Cache::~Cache() {
  CachePruningPolicy Policy;
  Policy.Expiration = std::chrono::hours(30 * 24);
  Policy.MaxSizeBytes = uint64_t(1) << 30;
  if (Grew)
    pruneCache(Options.CacheDirectory, Policy);
}

std::string Cache::pathOf(const InspectJob &Job) {
  std::string Key = Prints.ofCommand(*Job.C, Job.Compile) + (Options.SearchFixes ? " fixes" : "");
  for (Listing L : Options.Listings.values())
    Key += name(L);
  // LLVM's pruning touches only files with this prefix.
  return Options.CacheDirectory + "/llvmcache-" + hashOf(Key);
}

std::optional<Report> Cache::find(const InspectJob &Job) {
  if (Options.CacheDirectory.empty())
    return std::nullopt;
  std::string Entry = expectedToOptional(readFile(pathOf(Job))).value_or("");
  auto [Checksum, Contents] = StringRef(Entry).split('\0');
  SmallVector<StringRef> Parts;
  Contents.split(Parts, '\0');
  if (Checksum != hashOf(Contents) || Parts.size() < 2 ||
      Parts.front() != Prints.ofSources(Job.Compile, ArrayRef(Parts).drop_front().drop_back()))
    return std::nullopt;
  return expectedToOptional(parseReport(Parts.back()));
}

void Cache::store(const InspectJob &Job, const Inspected &Result) {
  if (Options.CacheDirectory.empty() || !Result.DependenciesKnown)
    return;
  SmallVector<StringRef> Files(Result.Dependencies.begin(), Result.Dependencies.end());
  sort(Files);
  Files.erase(unique(Files), Files.end());
  std::string Contents = Prints.ofSources(Job.Compile, Files) + '\0';
  if (Prints.changedSinceStart(Files))
    return;
  raw_string_ostream OS(Contents);
  for (StringRef File : Files)
    OS << File << '\0';
  printJson(Result.R, OS);
  if (!sys::fs::create_directories(Options.CacheDirectory))
    Grew = !errorToBool(writeFile(pathOf(Job), hashOf(Contents) + '\0' + Contents));
}

} // namespace atomcheck
