// LLVM's ExecuteAndWait has no working folder, no process group, and times out by a process-wide
// alarm that threads cannot share, so this calls posix_spawn.
#include "Support/Process.h"

#include "Support/Error.h"
#include "Support/Interrupt.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"

#include <chrono>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace atomcheck {
namespace {

constexpr size_t MaxOutput = size_t(2) << 30;

struct Pipe {
  int Ends[2] = {-1, -1};
  bool open() { return pipe2(Ends, O_CLOEXEC) == 0; }
  void closeWriter() { close(std::exchange(Ends[1], -1)); }
  ~Pipe() {
    for (int End : Ends)
      if (End >= 0)
        close(End);
  }
};

std::vector<char *> pointers(const Arguments &Strings) {
  std::vector<char *> Result;
  for (const std::string &S : Strings)
    Result.push_back(const_cast<char *>(S.c_str()));
  return Result;
}

/// Returns an errno value.
int spawn(const Command &C, int Out, int Err, pid_t &Pid) {
  std::vector<char *> Argv = pointers(C.Args), Envp = pointers(C.Environment);
  for (char **Entry = environ; *Entry; ++Entry)
    if (none_of(C.Environment, [&](StringRef Own) {
          return Own.split('=').first == StringRef(*Entry).split('=').first;
        }))
      Envp.push_back(*Entry);
  Argv.push_back(nullptr);
  Envp.push_back(nullptr);

  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  posix_spawn_file_actions_addopen(&Actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&Actions, Out, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&Actions, Err, STDERR_FILENO);
  if (!C.Directory.empty())
    posix_spawn_file_actions_addchdir_np(&Actions, C.Directory.c_str());
  posix_spawnattr_t Attributes;
  posix_spawnattr_init(&Attributes);
  posix_spawnattr_setflags(&Attributes, POSIX_SPAWN_SETPGROUP);
  int Result = posix_spawn(&Pid, Argv[0], &Actions, &Attributes, Argv.data(), Envp.data());
  posix_spawnattr_destroy(&Attributes);
  posix_spawn_file_actions_destroy(&Actions);
  return Result;
}

bool hasEnded(pid_t Pid) {
  siginfo_t Info = {};
  return waitid(P_PID, Pid, &Info, WEXITED | WNOHANG | WNOWAIT) != 0 || Info.si_pid;
}

/// Reads both pipes until the program has ended. It may close them sooner, or leave a child that
/// holds them open.
Error collect(const Command &C, pid_t Pid, int Out, int Err, ProcessResult &Result) {
  using namespace std::chrono;
  auto Deadline = steady_clock::now() + seconds(C.TimeoutSeconds);
  pollfd Pipes[] = {{Out, POLLIN, 0}, {Err, POLLIN, 0}};
  std::string *Texts[] = {&Result.Out, &Result.Err};
  for (;;) {
    if (steady_clock::now() >= Deadline)
      return fail("'" + C.Args[0] + "' did not finish in " + Twine(C.TimeoutSeconds) + " s");
    bool Ended = hasEnded(Pid), Open = Pipes[0].fd >= 0 || Pipes[1].fd >= 0;
    int Ready = poll(Pipes, 2, /*milliseconds=*/Ended && !Open ? 0 : Open ? 200 : 1);
    if (Ended && !Ready)
      return Error::success();
    if (Ready <= 0)
      continue;
    for (auto [P, Text] : zip(Pipes, Texts)) {
      if (!P.revents)
        continue;
      char Buffer[1 << 16];
      ssize_t Count = sys::RetryAfterSignal(-1, read, P.fd, &Buffer[0], sizeof Buffer);
      if (Count <= 0)
        P.fd = -1;
      else
        Text->append(Buffer, Count);
      if (Text->size() > MaxOutput)
        return fail("'" + C.Args[0] + "' printed more than 2 GB");
    }
  }
}

} // namespace

std::string Command::str() const {
  // LLVM's printArg leaves `<`, `;` and the like bare, which a shell would act on.
  auto Quote = [](StringRef Arg) {
    bool IsPlain = !Arg.empty() && all_of(Arg, [](char C) {
      return isAlnum(C) || StringRef("_@%+=:,./-").contains(C);
    });
    SmallVector<StringRef> Parts;
    Arg.split(Parts, '\'');
    return IsPlain ? Arg.str() : "'" + join(Parts, "'\\''") + "'";
  };
  return join(map_to_vector(Args, Quote), " ");
}

Expected<ProcessResult> runProcess(const Command &C) {
  Pipe Out, Err;
  pid_t Pid = 0;
  int Failure = 0;
  auto Kill = [&] {
    if (!Failure)
      kill(-Pid, SIGKILL);
  };
  OnInterrupt Guard(
      [&] { Failure = Out.open() && Err.open() ? spawn(C, Out.Ends[1], Err.Ends[1], Pid) : errno; },
      [&] {
        Kill();
        waitpid(Pid, nullptr, 0);
      });
  if (Failure)
    return fail("cannot run '" + C.Args[0] + "'" +
                (C.Directory.empty() ? "" : " in '" + C.Directory + "'") + ": " +
                sys::StrError(Failure));
  Out.closeWriter();
  Err.closeWriter();

  ProcessResult Result;
  Error Problem = collect(C, Pid, Out.Ends[0], Err.Ends[0], Result);
  Kill();
  int Status = 0;
  sys::RetryAfterSignal(-1, waitpid, Pid, &Status, 0);
  if (Problem)
    return Problem;
  Result.Status = WIFEXITED(Status) ? WEXITSTATUS(Status) : 128 + WTERMSIG(Status);
  return Result;
}

Expected<std::string> outputOf(const Command &C) {
  Expected<ProcessResult> Result = runProcess(C);
  if (!Result)
    return Result.takeError();
  if (Result->Status)
    return fail("'" + C.Args[0] + "' failed with status " + Twine(Result->Status) +
                (Result->Err.empty() ? "" : ":\n") + StringRef(Result->Err).rtrim());
  return std::move(Result->Out);
}

} // namespace atomcheck
