// A signal handler may do next to nothing, so it wakes a thread that cleans up.
#include "Support/Interrupt.h"

#include <atomic>
#include <csignal>
#include <mutex>
#include <semaphore.h>
#include <thread>

namespace atomcheck {
namespace {

// Signals belong to the whole process, so this state does too.
struct State {
  std::mutex Lock;
  std::list<std::function<void()>> Actions;
  std::atomic<int> Signal;
  sem_t Wake;
};

State &state() {
  static State *S = new State;
  return *S;
}

void onSignal(int Signal) {
  state().Signal = Signal;
  sem_post(&state().Wake);
}

void cleanUpAndDie() {
  State &S = state();
  while (sem_wait(&S.Wake) != 0) {
  }
  // Never released: other threads must not start anything new.
  S.Lock.lock();
  for (const std::function<void()> &Undo : S.Actions)
    Undo();
  std::signal(S.Signal, SIG_DFL);
  std::raise(S.Signal);
}

} // namespace

void handleInterrupts() {
  sem_init(&state().Wake, 0, 0);
  // A signal that nohup ignores stays ignored.
  for (int Signal : {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGPIPE})
    if (std::signal(Signal, onSignal) == SIG_IGN)
      std::signal(Signal, SIG_IGN);
  // Past a limit on the size of files, a write then fails as on a full disk.
  std::signal(SIGXFSZ, [](int) {});
  std::thread(cleanUpAndDie).detach();
}

OnInterrupt::OnInterrupt(const std::function<void()> &Do, std::function<void()> Undo) {
  std::lock_guard Guard(state().Lock);
  Do();
  Entry = state().Actions.insert(state().Actions.begin(), std::move(Undo));
}

OnInterrupt::~OnInterrupt() {
  std::lock_guard Guard(state().Lock);
  state().Actions.erase(Entry);
}

} // namespace atomcheck
