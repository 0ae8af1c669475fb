// The scheduler: a depth-first search under a bound on preemptions, then random schedules.
#include "Runtime/Executor/Explore.h"

#include "Runtime/Executor/Machine.h"
#include "llvm/ADT/StringExtras.h"

#include <random>

using namespace llvm;

namespace atomcheck::runtime {

std::optional<Schedule> Schedule::parse(StringRef Text) {
  auto [Number, Threads] = Text.split(':');
  Schedule S{0, Threads.str()};
  if (Number.getAsInteger(10, S.Trial) || !all_of(Threads, isDigit))
    return std::nullopt;
  return S;
}

namespace {

class Explorer {
public:
  Explorer(const Program &P, const Subject &S, const ExploreOptions &Options)
      : S(S), Options(Options), Trials(makeTrials(S, Options.Seed)), M(P, S.Ty), Judge(S),
        Random(Options.Seed) {}

  Verdict run() {
    V.Status = Status::Passed;
    if (Options.Replay)
      replay(*Options.Replay);
    for (Index = 0; Index < Trials.size() && !Options.Replay && !Done; ++Index)
      if (!Trials[Index].isCrowd())
        search();
    if (Inconsistency && !WrongValue)
      V.add(*Inconsistency);
    if (V.Status == Status::Passed)
      V.Note = Judge.rule();
    if (V.Status == Status::Passed && CutShort)
      V.Note += (V.Note.empty() ? "" : "; ") + utostr(CutShort) + " trials stopped at " +
                utostr(ExploreOptions::MostSchedules) + " schedules";
    return V;
  }

private:
  /// Past this many choices the scheduler turns fair, so that only a real hang lasts.
  static constexpr size_t MostChoices = 200;

  static unsigned pick(ThreadSet Ready, unsigned Number) {
    for (Number %= popcount(Ready); Number; --Number)
      Ready &= Ready - 1;
    return countr_zero(Ready);
  }

  /// Runs one schedule. `Choose` gets the ready threads, and the last to run if it is among them.
  template <class Chooser> void execute(Chooser Choose) {
    M.restart();
    Taken.clear();
    std::minstd_rand Fair; // NOLINT(bugprone-random-generator-seed): a replay must repeat it.
    ThreadSet Last = 0;
    while (ThreadSet Ready = M.ready()) {
      unsigned Thread = countr_zero(Ready);
      if (!has_single_bit(Ready)) {
        bool Chosen = Taken.size() < MostChoices;
        Thread = Chosen ? Choose(Ready, Last & Ready) : pick(Ready, Fair() >> 8);
        if (Chosen)
          Taken += char('0' + Thread);
      }
      M.step(Thread);
      Last = 1U << Thread;
    }
  }

  /// Whether the schedule just run shows nothing new.
  bool isClean() {
    ++V.Schedules;
    if (const std::optional<Machine::Stop> &Stop = M.stopped())
      return Stop->Kind && V.has(*Stop->Kind);
    // After one wrong value the search goes on for hangs and faults, which a GPU must be spared.
    return WrongValue || Judge.accepts(Trials[Index], M.observed()) ||
           (Inconsistency && Judge.fitsDroppedRule(Trials[Index], M.observed()));
  }

  /// Stops at the first schedule that is not clean, and then returns false.
  bool exhaust(unsigned Bound) {
    // For each choice so far: the thread that is being tried, and those that are left.
    SmallVector<std::pair<unsigned, ThreadSet>, 32> Path;
    for (unsigned Count = 0; Count < ExploreOptions::MostSchedules; ++Count) {
      unsigned Preemptions = 0;
      execute([&](ThreadSet Ready, ThreadSet Running) {
        if (Taken.size() == Path.size()) {
          unsigned First = countr_zero(Running ? Running : Ready);
          Path.emplace_back(First, Running && Preemptions == Bound ? 0 : Ready & ~(1U << First));
        }
        unsigned Thread = Path[Taken.size()].first;
        Preemptions += Running && Running != 1U << Thread;
        return Thread;
      });
      if (!isClean())
        return false;
      while (!Path.empty() && !Path.back().second)
        Path.pop_back();
      if (Path.empty())
        return true;
      auto &[Thread, Left] = Path.back();
      Thread = countr_zero(Left);
      Left &= Left - 1;
    }
    ++CutShort;
    return true;
  }

  void search() {
    size_t Threads = Trials[Index].Calls.size();
    // Under no one rule, races would show the same fault again under other names.
    if (Threads > 1 && Inconsistency && !std::exchange(WrongValue, true))
      V.add(*Inconsistency);
    M.load(Trials[Index]);
    ++V.Trials;
    if (Threads <= 3 && !exhaust(Options.Preemptions)) {
      // The fewest preemptions make the shortest story.
      std::string Found = Taken;
      for (unsigned Bound = 0; Bound < Options.Preemptions && Threads > 1; ++Bound)
        if (!exhaust(Bound))
          return report(Taken);
      return report(Found);
    }
    for (unsigned I = 0; I < Options.RandomSchedules && Threads > 1; ++I) {
      execute([&](ThreadSet Ready, ThreadSet) { return pick(Ready, Random()); });
      if (!isClean())
        return report(Taken);
    }
  }

  /// Returns false if the schedule names a thread that cannot run.
  bool follow(StringRef Threads) {
    bool Possible = true;
    execute([&](ThreadSet Ready, ThreadSet) -> unsigned {
      unsigned Thread = Taken.size() < Threads.size() ? Threads[Taken.size()] - '0' : 31;
      Possible &= Ready >> Thread & 1;
      return Possible ? Thread : countr_zero(Ready);
    });
    return Possible && Taken == Threads;
  }

  void report(const std::string &Found) {
    Schedule Failing{Index, Found};
    std::vector<Event> Trace;
    M.Trace = &Trace;
    M.load(Trials[Index]);
    follow(Failing.Threads);
    M.Trace = nullptr;
    const std::optional<Machine::Stop> &Stop = M.stopped();
    Done = Stop && Stop->Kind.value_or(Fault::Hang) == Fault::Hang;
    if (Stop && !Stop->Kind) {
      V.Status = V.Failures.empty() ? Status::NotRun : Status::Failed;
      V.Note = Stop->Message;
      return;
    }
    Failure F = Stop ? Failure{*Stop->Kind, Stop->Message,
                               printTrial(S, Trials[Index], std::nullopt, Trace)}
                     : Judge.diagnose(Trials[Index], M.observed(), Trace);
    F.Replay = Failing.str();
    // An outcome that fits no rule at all says more, so look on for one.
    if (F.Kind == Fault::Inconsistent) {
      Inconsistency = F;
      return;
    }
    WrongValue |= !Stop;
    V.add(F);
  }

  void replay(const Schedule &Wanted) {
    bool Exists = Wanted.Trial < Trials.size() && !Trials[Wanted.Trial].isCrowd();
    // The trials before it settle which rule it is held to.
    for (Index = 0; Exists && Index < Wanted.Trial; ++Index)
      if (Trials[Index].Calls.size() == 1) {
        M.load(Trials[Index]);
        if (follow("") && !M.stopped())
          Judge.accepts(Trials[Index], M.observed());
      }
    if (Exists)
      M.load(Trials[Index]);
    if (!Exists || !follow(Wanted.Threads)) {
      V.Status = Status::NotRun;
      V.Note = "this code has no schedule " + Wanted.str();
      return;
    }
    ++V.Trials;
    if (!isClean())
      report(Wanted.Threads);
  }

  const Subject &S;
  const ExploreOptions &Options;
  std::vector<Trial> Trials;
  Machine M;
  Oracle Judge;
  std::mt19937 Random;
  Verdict V;
  unsigned Index = 0, CutShort = 0;
  std::string Taken;
  std::optional<Failure> Inconsistency;
  bool WrongValue = false, Done = false;
};

} // namespace

Verdict explore(const Program &P, Subject S, const ExploreOptions &Options) {
  // Here the instructions themselves tell how much flushing there is to account for.
  S.MayFlush = P.Flushes;
  return Explorer(P, S, Options).run();
}

} // namespace atomcheck::runtime
