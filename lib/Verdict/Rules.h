// What an atomic should become, by what the hardware has and what the program permits.
//
// The rules never look at a compiler's output. `matrix --check` holds compilers against them, and
// `inspect` takes from them the reason for a loop.
#pragma once

#include "Model/Target.h"
#include "Reader/Request.h"

namespace atomcheck {

struct Expectation {
  Lowering Want = Lowering::Native;
  /// The lowerings that are as good, where the rules leave a choice.
  Set<Lowering> Or;
  /// For a loop.
  enum Cause Cause = Cause::Unknown;
  /// The document that says so.
  llvm::StringRef Source;
};

Expectation expectation(const Target &T, const Atomic &A, Set<Permission> Allowed);

/// What Clang lets its back end assume of an atomic, by the documented meaning of its flags.
Set<Permission> permissionsOf(llvm::ArrayRef<std::string> Flags, unsigned ClangMajor);

} // namespace atomcheck
