#include "Support/Files.h"

#include "Support/Error.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace atomcheck {

Expected<std::string> readFile(const Twine &Path) {
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return fail("cannot read '" + Path + "': " + Buffer.getError().message());
  return (*Buffer)->getBuffer().str();
}

Error writeFile(const Twine &Path, StringRef Contents) {
  auto Write = [&](raw_ostream &OS) {
    auto &File = static_cast<raw_fd_ostream &>(OS);
    File << Contents;
    File.flush();
    std::error_code Failure = File.error();
    File.clear_error();
    return errorCodeToError(Failure);
  };
  // Renaming a new file over a device, a pipe or a link would destroy it. So a link is followed,
  // and the others are written in place, as is whatever a name such as /dev/stdout stands for.
  SmallString<256> Real;
  bool Exists = Path.str() != "-" && !sys::fs::real_path(Path, Real);
  bool InPlace = Exists ? !sys::fs::is_regular_file(Real) ||
                              StringRef(absolutePath(Path.str())).starts_with("/dev/")
                        : sys::fs::is_symlink_file(Path);
  std::error_code Failure;
  if (InPlace) {
    raw_fd_ostream Device(Path.str(), Failure);
    if (!Failure)
      Failure = errorToErrorCode(Write(Device));
  } else {
    Failure = errorToErrorCode(writeToOutput(Exists ? Real.str().str() : Path.str(), Write));
  }
  if (Failure)
    return fail("cannot write " + (Path.str() == "-" ? "the output" : "'" + Path.str() + "'") +
                ": " + Failure.message());
  return Error::success();
}

std::string absolutePath(StringRef Path, StringRef Directory) {
  SmallString<256> Result(Path);
  if (!Directory.empty())
    sys::path::make_absolute(Directory, Result);
  (void)sys::fs::make_absolute(Result);
  sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  return std::string(Result);
}

TempDir::TempDir()
    : Guard(
          [this] {
            SmallString<128> Made;
            Failure = sys::fs::createUniqueDirectory("atomcheck", Made);
            if (!Failure)
              Path = absolutePath(Made);
          },
          [this] { (void)sys::fs::remove_directories(Path); }) {}

TempDir::~TempDir() { (void)sys::fs::remove_directories(Path); }

Expected<std::unique_ptr<TempDir>> TempDir::create() {
  std::unique_ptr<TempDir> Dir(new TempDir);
  if (Dir->Failure)
    return fail("cannot make a temporary folder (is TMPDIR writable?): " + Dir->Failure.message());
  return Dir;
}

} // namespace atomcheck
