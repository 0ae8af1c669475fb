#include "Toolchain/Tool.h"

#include "Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace atomcheck {

char CompileError::ID;

bool CompileError::crashed() const {
  StringRef Text = Diagnostics;
  // ptxas ends with 255 on a plain error.
  return (Status > 128 && Status < 255) || Text.contains("PLEASE submit a bug report") ||
         Text.contains("error in backend") || Text.contains("failed due to signal");
}

std::string CompileError::headline() const {
  for (StringRef Line : split(Diagnostics, '\n'))
    for (StringRef Marker : {"error: ", "error   : ", "fatal   : ", "ERROR: "})
      if (size_t At = Line.find(Marker); At != StringRef::npos)
        return Line.drop_front(At + Marker.size()).take_front(200).str();
  return crashed() ? "the compiler crashed" : "the compiler failed with status " + itostr(Status);
}

void CompileError::log(raw_ostream &OS) const {
  constexpr size_t MaxShown = 4000;
  OS << sys::path::filename(Ran.Args[0]);
  if (crashed())
    OS << " crashed";
  else
    OS << " failed with status " << Status;
  // A backtrace without symbols says nothing.
  StringRef Text = StringRef(Diagnostics).split("Stack dump without symbol names").first;
  if (!Text.empty())
    OS << ":\n" << Text.take_front(MaxShown).rtrim();
  if (Text.size() > MaxShown)
    OS << "\n[" << Text.size() - MaxShown << " more bytes]";
}

Expected<std::string> produce(Command Cmd, const TempDir &Dir, const std::string &Output,
                              function_ref<void(std::string &)> Sift) {
  // The tool's own temporary files then go when ours do.
  Cmd.Environment = {"TMPDIR=" + Dir.path(), "LLVM_DISABLE_SYMBOLIZATION=1"};
  Expected<ProcessResult> Result = runProcess(Cmd);
  if (!Result)
    return Result.takeError();
  if (Sift)
    Sift(Result->Err);
  // That says nothing of the input, and must not become a verdict on it.
  for (int Full : {ENOSPC, EDQUOT, EFBIG})
    if (Result->Status && StringRef(Result->Err).contains(sys::StrError(Full)))
      return fail("'" + Cmd.Args[0] + "' cannot write in '" + sys::path::parent_path(Dir.path()) +
                  "' (TMPDIR moves it): " + sys::StrError(Full));
  if (Result->Status)
    return make_error<CompileError>(Cmd, Result->Status, Result->Err + Result->Out);
  if (!sys::fs::exists(Output))
    return fail("'" + Cmd.Args[0] + "' reported success but wrote no output");
  return readFile(Output);
}

Expected<std::string> transform(Command Cmd, StringRef Name, StringRef Input) {
  std::unique_ptr<TempDir> Dir;
  if (Error E = TempDir::create().moveInto(Dir))
    return E;
  if (Error E = writeFile(Dir->file(Name), Input))
    return E;
  append_range(Cmd.Args, Arguments{Name.str(), "-o", "out"});
  Cmd.Directory = Dir->path();
  return produce(Cmd, *Dir, Dir->file("out"));
}

} // namespace atomcheck
