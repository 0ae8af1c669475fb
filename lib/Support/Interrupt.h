// Leaves no child process and no temporary folder behind when a signal ends the program.
#pragma once

#include <functional>
#include <list>

namespace atomcheck {

/// Call once, from `main`.
void handleInterrupts();

/// Runs `Undo` if a signal ends the program while this object lives. The newest runs first.
class OnInterrupt {
public:
  /// `Do` runs at once, and never after clean-up has begun.
  OnInterrupt(const std::function<void()> &Do, std::function<void()> Undo);
  ~OnInterrupt();
  OnInterrupt(const OnInterrupt &) = delete;
  OnInterrupt &operator=(const OnInterrupt &) = delete;

private:
  std::list<std::function<void()>>::iterator Entry;
};

} // namespace atomcheck
