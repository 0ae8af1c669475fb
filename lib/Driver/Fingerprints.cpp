#include "Driver/Fingerprints.h"

#include "Model/Site.h"
#include "Support/Files.h"
#include "Toolchain/NvidiaTools.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

#include <set>
#include <unistd.h>

using namespace llvm;

namespace atomcheck {

std::string hashOf(StringRef Bytes) {
  XXH128_hash_t Hash = xxh3_128bits(arrayRefFromStringRef(Bytes));
  return utohexstr(Hash.high64, false, 16) + utohexstr(Hash.low64, false, 16);
}

/// The environment variables that compilers and their wrappers read.
static std::string environment() {
  static constexpr StringLiteral Prefixes[] = {"CPATH",
                                               "C_INCLUDE_PATH",
                                               "CPLUS_INCLUDE_PATH",
                                               "CCC_",
                                               "CLANG",
                                               "COMPILER_PATH",
                                               "CUDA",
                                               "DEVICE_LIB",
                                               "GCC_",
                                               "HCC_",
                                               "HIP",
                                               "LD_LIBRARY_PATH",
                                               "LD_PRELOAD",
                                               "NVCC",
                                               "PATH=",
                                               "PTXAS",
                                               "ROCM"};
  std::set<StringRef> Entries;
  for (char **Entry = environ; *Entry; ++Entry)
    if (any_of(Prefixes, [&](StringRef Prefix) { return StringRef(*Entry).starts_with(Prefix); }))
      Entries.insert(*Entry);
  return join(Entries, "\n");
}

/// The folders that the job's flags and the environment add to the search for headers.
static std::vector<std::string> searchFolders(const CompileJob &Job) {
  std::vector<std::string> Folders;
  auto Add = [&](StringRef List, char Separator) {
    for (StringRef Folder : split(List, Separator))
      Folders.push_back(absolutePath(Folder, Job.Directory));
  };
  for (auto [Index, Flag] : enumerate(Job.Flags))
    for (StringRef Prefix :
         {"-I", "-isystem", "-iquote", "-idirafter", "--include-path", "--system-include"})
      if (StringRef Value = Flag; Value.consume_front(Prefix))
        Add(Value.empty() && Index + 1 < Job.Flags.size() ? StringRef(Job.Flags[Index + 1])
                                                          : Value.ltrim('='),
            ',');
  for (const char *Name : {"CPATH", "CPLUS_INCLUDE_PATH"})
    if (const char *List = std::getenv(Name))
      Add(List, ':');
  Folders.emplace_back("/usr/local/include");
  return Folders;
}

const std::vector<std::string> &Fingerprints::listing(StringRef Folder) {
  auto [Entry, IsNew] = Listings.try_emplace(Folder);
  if (IsNew) {
    std::error_code Failure;
    for (sys::fs::directory_iterator It(Folder, Failure, false), End; It != End && !Failure;
         It.increment(Failure))
      Entry->second.push_back(sys::path::filename(It->path()).str());
    sort(Entry->second);
  }
  return Entry->second;
}

const std::string &Fingerprints::stamp(const std::string &Path) {
  auto [Entry, IsNew] = Stamps.try_emplace(Path);
  if (!IsNew)
    return Entry->second;
  std::string Text;
  auto Add = [&](const Twine &File) {
    sys::fs::file_status Status;
    if (!sys::fs::status(File, Status) && sys::fs::is_regular_file(Status))
      Text += (File + " " + Twine(Status.getSize()) + " " + Twine(Status.getUniqueID().getFile()) +
               " " + Twine(Status.getLastModificationTime().time_since_epoch().count()) + "\n")
                  .str();
  };
  Add(Path);
  for (const std::string &Name : listing(Path))
    // A compiler runs no static library, and a folder of them is long.
    if (!StringRef(Name).ends_with(".a"))
      Add(Twine(Path) + "/" + Name);
  return Entry->second = hashOf(Text);
}

std::string Fingerprints::ofCommand(const Compiler &C, const CompileJob &Job) {
  std::lock_guard Guard(Lock);
  const Sdk &Kits = C.Kits;
  Arguments Tools = {sys::fs::getMainExecutable("atomcheck", nullptr), C.Path, C.InstalledDir,
                     C.InstalledDir + "/../lib"};
  auto AddKit = [&](const std::string &Root) {
    for (StringRef Part : {"/amdgcn/bitcode", "/bin", "/nvvm/bin", "/nvvm/libdevice"})
      Tools.push_back(Root + Part.str());
  };
  AddKit(C.IsNvcc               ? C.InstalledDir + "/.."
         : Job.target().isAMD() ? Kits.Rocm + "/."
                                : Kits.Cuda + "/.");
  if (!Job.target().isAMD()) {
    Tools.push_back(expectedToOptional(findPtxas(C, Job)).value_or(""));
    Tools.push_back(expectedToOptional(Kits.tool("nvdisasm")).value_or(""));
  }
  // A flag may name a response file, a configuration, a plug-in, a library or another toolkit.
  for (StringRef Flag : Job.Flags) {
    std::string Path =
        absolutePath(Flag.contains('=') ? Flag.split('=').second : Flag.ltrim('@'), Job.Directory);
    if (Flag.contains("-path="))
      AddKit(Path);
    if (Flag.contains("-path=") || sys::fs::is_regular_file(Path))
      Tools.push_back(Path);
  }

  std::string Text =
      join_items('\0', C.Version, Job.Source, Job.Arch, absolutePath(".", Job.Directory), Kits.Rocm,
                 Kits.Cuda, join(Job.Flags, StringRef("", 1)), environment());
  for (const std::string &Tool : Tools)
    Text += stamp(Tool);
  return hashOf(Text);
}

std::string Fingerprints::ofSources(const CompileJob &Job, ArrayRef<StringRef> Files) {
  // How many folders an `#include` may name before its file.
  constexpr unsigned MaxDepth = 8;
  std::lock_guard Guard(Lock);
  std::string Text;
  StringSet<> Names;
  std::set<std::string> Folders;
  for (StringRef File : Files) {
    auto [Entry, IsNew] = Contents.try_emplace(File);
    if (IsNew)
      if (auto Buffer =
              MemoryBuffer::getFile(File, /*IsText=*/false, /*RequiresNullTerminator=*/false))
        Entry->second = hashOf((*Buffer)->getBuffer());
    Text += Entry->second + "\n";
    auto [Folder, Name] = File.rsplit('/');
    Names.insert(Name);
    if (Folders.emplace(Folder).second)
      Names.insert_range(split(Folder, '/'));
  }

  // Besides a namesake, any new header counts, since `__has_include` may have asked for it.
  std::function<void(const std::string &, unsigned)> List = [&](const std::string &Folder,
                                                                unsigned Depth) {
    for (const std::string &Name : listing(Folder)) {
      StringRef Extension = sys::path::extension(Name);
      bool IsNamesake = Names.contains(Name);
      if (IsNamesake || Extension.starts_with(".h") || Extension.starts_with(".in") ||
          Extension == ".cuh")
        (Text += Name) += '/';
      if (Depth && Extension.empty() && (IsNamesake || Depth == MaxDepth))
        List(join_items("/", Folder, Name), IsNamesake ? Depth - 1 : 0);
    }
    Text += '\n';
  };
  for (const std::string &Folder : Folders)
    List(Folder, authorOf(Folder + "/") != Author::User || StringRef(Folder).starts_with("/usr/")
                     ? 0
                     : MaxDepth - 1);
  for (const std::string &Folder : searchFolders(Job))
    List(Folder, MaxDepth);
  return hashOf(Text);
}

bool Fingerprints::changedSinceStart(ArrayRef<StringRef> Files) const {
  return any_of(Files, [&](StringRef File) {
    sys::fs::file_status Status;
    return !sys::fs::status(File, Status) && Status.getLastModificationTime() >= Start;
  });
}

} // namespace atomcheck
