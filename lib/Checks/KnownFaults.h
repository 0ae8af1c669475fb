// The faults of Clang 22 and older releases that the matrix shows. docs/matrix.md lists them.
#pragma once

#include "Catalogue/Catalogue.h"
#include "Model/Site.h"

namespace atomcheck {

enum class Aspect : uint8_t { Lowering, Scope, Ordering };

/// A cell that disagrees with the rules.
struct Disagreement {
  const Case &C;
  const Site &S;
  const Target &T;
  Aspect About;
};

struct KnownFault {
  llvm::StringLiteral Name;
  /// The releases that are excused. One that was never seen is held to the rules of the newest.
  unsigned First, Last;
  llvm::StringLiteral Summary;
  bool (*Shows)(const Disagreement &);
};

const KnownFault *findKnownFault(const Disagreement &D, unsigned ClangMajor);

} // namespace atomcheck
