// Tells whether a wrong atomic is wrong in just the way that its compiler is known to be.
//
// The faults are data, in share/atomcheck/faults.json, which docs/faults.md describes. Each lists
// its exact outcomes, such as:
//
//   {"when": {"target": ["sm_*"], "op": ["cas"], "scope": ["system"]}, "gives": {"scope":
//   "device"}}
//
// That excuses device scope on such a CAS. It does not excuse block scope, or a lost ordering.
#pragma once

#include "Catalogue/Catalogue.h"
#include "Model/Site.h"

namespace atomcheck {

/// The way in which a site differs from what its source asked for.
enum class Aspect : uint8_t {
  Lowering,
  Scope,
  Ordering,
  /// An unsigned min or max compares as signed, or the reverse. The site has the type asked for.
  Sign,
};

struct KnownFault {
  /// Such as `nvptx-rmw-drops-ordering`.
  std::string Name;
  /// One sentence, without its full stop.
  std::string Summary;
};

/// The fault that makes this compiler give the site exactly what it got in that aspect, or null.
/// `ClangMajor` is 0 for nvcc. A regression from the reference release is never returned.
///
/// `Cell` is the site's case in the matrix. Without one the spelling and the flags are unknown, so
/// conditions on them are taken to hold, except in a fault of HIP's header functions.
const KnownFault *findKnownFault(const Site &S, const Target &T, Aspect About, unsigned ClangMajor,
                                 const Case *Cell = nullptr);

/// A fault that shows when a case is executed.
struct KnownRunFailure {
  const KnownFault *Fault;
  /// As `atomcheck run` names it, such as `signedness`.
  llvm::StringRef Failure;
};

std::optional<KnownRunFailure> findKnownRunFailure(const Case &Cell, const Target &T,
                                                   unsigned ClangMajor);

} // namespace atomcheck
