#include "Support/Workers.h"

#include "llvm/Support/ThreadPool.h"
#include "llvm/Support/raw_ostream.h"

#include <chrono>
#include <mutex>

using namespace llvm;

namespace atomcheck {

void forEachInParallel(size_t Count, unsigned Threads, StringRef Label,
                       function_ref<void(size_t)> Task) {
  using namespace std::chrono;
  // A terminal gets one line that is rewritten; a log gets a line now and then.
  bool Interactive = errs().is_displayed(), Shown = false;
  auto Next = steady_clock::now() + (Interactive ? 1s : 10s);
  std::mutex Lock;
  size_t Done = 0;
  DefaultThreadPool Pool(hardware_concurrency(Threads));
  for (size_t Index = 0; Index < Count; ++Index)
    Pool.async([&, Index] {
      Task(Index);
      std::lock_guard Guard(Lock);
      if (++Done == Count || Label.empty() || steady_clock::now() < Next)
        return;
      errs() << (Interactive ? "\r" : "") << "atomcheck: " << Done << " of " << Count << " "
             << Label << (Interactive ? "" : "\n");
      Next = steady_clock::now() + (Interactive ? 100ms : 10s);
      Shown = true;
    });
  Pool.wait();
  if (Shown && Interactive)
    errs() << "\r\033[K";
}

} // namespace atomcheck
