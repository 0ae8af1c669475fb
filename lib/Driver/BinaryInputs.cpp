// Files are mapped and read as data. Nothing here runs or loads them.
#include "Driver/BinaryInputs.h"

#include "Driver/JobPlanner.h"
#include "Reader/Container.h"
#include "Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace fs = sys::fs;

namespace atomcheck {
namespace {

/// Empty for what is no regular file: a pipe or a device could block.
ErrorOr<std::string> startOf(StringRef Path) {
  uint64_t Size = 0;
  if (!fs::is_regular_file(Path) || fs::file_size(Path, Size) || !Size)
    return std::string();
  auto Start = MemoryBuffer::getFileSlice(Path, std::min<uint64_t>(Size, 512), 0);
  if (!Start)
    return Start.getError();
  return (*Start)->getBuffer().str();
}

class Opener {
public:
  Opener(const BinaryOptions &Options, Report &Problems) : Options(Options), Problems(Problems) {}

  /// Returns false if it is sure that the file holds no GPU code.
  bool openFile(const std::string &Path) {
    fs::file_status Status;
    if (std::error_code Failure = fs::status(Path, Status))
      return refuse(Path, "cannot read it: " + Failure.message());
    if (!fs::is_regular_file(Status))
      return refuse(Path, "it is not a regular file");
    auto [Earlier, IsNew] = Seen.try_emplace(Status.getUniqueID(), true);
    if (!IsNew)
      return Earlier->second;
    auto Contents = MemoryBuffer::getFile(Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
    if (!Contents)
      return refuse(Path, "cannot read it: " + Contents.getError().message());
    Expected<Images> Found = findImages((*Contents)->getBuffer());
    if (!Found)
      return refuse(Path, toString(Found.takeError()));
    if (Found->empty())
      return Earlier->second = false;
    Files.push_back(
        std::make_unique<BinaryFile>(Path, std::move(*Contents), std::move(*Found), Options));
    return true;
  }

  bool openFolder(const std::string &Folder) {
    // Links to files come last, so that a file goes by its own name. Links to folders can loop.
    std::set<std::pair<bool, std::string>> Paths;
    std::error_code Failure;
    for (fs::recursive_directory_iterator It(Folder, Failure, /*follow_symlinks=*/false), End;
         It != End && !Failure; It.increment(Failure))
      Paths.emplace(It->type() == fs::file_type::symlink_file, It->path());
    if (Failure)
      return refuse(Folder, "cannot list all of it: " + Failure.message());
    bool Any = false;
    for (const std::string &Path : make_second_range(Paths))
      if (ErrorOr<std::string> Start = startOf(Path); !Start || isContainer(*Start))
        Any |= openFile(Path);
    return Any;
  }

  BinaryFiles Files;

private:
  bool refuse(const std::string &Path, const Twine &Why) {
    Problems.Errors.push_back({Path, "", Why.str()});
    return true;
  }

  const BinaryOptions &Options;
  Report &Problems;
  std::map<fs::UniqueID, bool> Seen;
};

} // namespace

bool isBinaryInput(StringRef Path) {
  if (fs::is_directory(Path))
    return true;
  if (isSourceFile(Path) || Path.ends_with(".json"))
    return false;
  ErrorOr<std::string> Start = startOf(Path);
  return (Start && (isContainer(*Start) || StringRef(*Start).contains('\0'))) ||
         sys::path::filename(Path).contains(".so.") ||
         is_contained({".so", ".a", ".o", ".cubin", ".fatbin", ".hsaco", ".co", ".hipfb"},
                      sys::path::extension(Path));
}

BinaryFiles openBinaries(ArrayRef<std::string> Paths, const BinaryOptions &Options,
                         Report &Problems) {
  Opener O(Options, Problems);
  for (const std::string &Given : Paths) {
    std::string Path = absolutePath(Given);
    bool IsFolder = fs::is_directory(Path);
    if (!(IsFolder ? O.openFolder(Path) : O.openFile(Path)))
      Problems.Skips.push_back(
          {Path, "",
           IsFolder
               ? "no binary in this folder holds GPU code; for source, name the files or use -p"
               : "it holds no GPU code"});
  }
  return std::move(O.Files);
}

} // namespace atomcheck
