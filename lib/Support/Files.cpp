#include "Support/Files.h"

#include "Support/Error.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
namespace fs = sys::fs;

namespace atomcheck {

Expected<std::string> readFile(const Twine &Path) {
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return fail("cannot read '" + Path + "': " + Buffer.getError().message());
  return (*Buffer)->getBuffer().str();
}

/// The file that takes what is written to the path, unless that is to be written in place. Renaming
/// a new file over a device, a pipe or a link would destroy it, so a link is followed. A name such
/// as /dev/stdout stands for a file that is open already.
static std::optional<std::string> fileToReplace(const std::string &Path) {
  SmallString<256> Real;
  if (Path == "-")
    return std::nullopt;
  if (fs::real_path(Path, Real))
    return fs::is_symlink_file(Path) ? std::nullopt : std::optional(Path);
  std::string Folder = sys::path::parent_path(absolutePath(Path)).str();
  if (!fs::is_regular_file(Real) || is_contained({"/dev", "/dev/fd", "/proc/self/fd"}, Folder))
    return std::nullopt;
  return std::string(Real);
}

static Error cannotWrite(const std::string &Path, std::error_code Failure) {
  if (!Failure)
    return Error::success();
  return fail("cannot write " + (Path == "-" ? "the output" : "'" + Path + "'") + ": " +
              Failure.message());
}

Error checkWritable(const std::string &Path) {
  std::error_code Failure;
  if (fs::is_directory(Path))
    Failure = std::make_error_code(std::errc::is_a_directory);
  else if (Path != "-" && fs::exists(Path))
    Failure = fs::access(Path, fs::AccessMode::Write);
  if (std::optional<std::string> File = fileToReplace(Path); File && !Failure)
    Failure = fs::access(sys::path::parent_path(absolutePath(*File)), fs::AccessMode::Write);
  return cannotWrite(Path, Failure);
}

Error printToFile(const std::string &Path, function_ref<void(raw_ostream &)> Print) {
  auto Write = [&](raw_fd_ostream &OS) {
    Print(OS);
    OS.flush();
    std::error_code Failure = OS.error();
    OS.clear_error();
    return Failure;
  };
  std::optional<std::string> File = fileToReplace(Path);
  if (!File) {
    std::error_code Failure;
    raw_fd_ostream OS(Path, Failure);
    return cannotWrite(Path, Failure ? Failure : Write(OS));
  }
  // A report that only its owner could read stays so.
  ErrorOr<fs::perms> Mode = fs::getPermissions(*File);
  // LLVM's TempFile would take any % in the folder's name for a placeholder.
  std::string Temp = *File + "." + utohexstr(sys::Process::GetRandomNumber()) + ".tmp";
  std::error_code Failure;
  int Descriptor = -1;
  OnInterrupt Guard(
      [&] {
        Failure = fs::openFileForWrite(Temp, Descriptor, fs::CD_CreateNew, fs::OF_None,
                                       Mode ? *Mode : fs::all_read | fs::all_write);
      },
      [&] { (void)fs::remove(Temp); });
  if (Failure)
    return cannotWrite(Path, Failure);
  raw_fd_ostream OS(Descriptor, /*shouldClose=*/false);
  Failure = Write(OS);
  if (std::error_code Closing = fs::closeFile(Descriptor); !Failure)
    Failure = Closing ? Closing : fs::rename(Temp, *File);
  if (Failure)
    (void)fs::remove(Temp);
  return cannotWrite(Path, Failure);
}

Error writeFile(const Twine &Path, StringRef Contents) {
  return printToFile(Path.str(), [&](raw_ostream &OS) { OS << Contents; });
}

std::string absolutePath(StringRef Path, StringRef Directory) {
  SmallString<256> Result(Path);
  if (!Directory.empty())
    sys::path::make_absolute(Directory, Result);
  (void)fs::make_absolute(Result);
  sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  return std::string(Result);
}

TempDir::TempDir()
    : Guard(
          [this] {
            SmallString<128> Made;
            Failure = fs::createUniqueDirectory("atomcheck", Made);
            if (!Failure)
              Path = absolutePath(Made);
          },
          [this] { (void)fs::remove_directories(Path); }) {}

TempDir::~TempDir() { (void)fs::remove_directories(Path); }

Expected<std::unique_ptr<TempDir>> TempDir::create() {
  std::unique_ptr<TempDir> Dir(new TempDir);
  if (Dir->Failure)
    return fail("cannot make a temporary folder (is TMPDIR writable?): " + Dir->Failure.message());
  return Dir;
}

} // namespace atomcheck
