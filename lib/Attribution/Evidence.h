// All that is known of one atomic, before anything is decided.
//
// Evidence is gathered once and never changed afterwards. It holds no verdict and refers to no
// reader, so `decide` can be a pure function of it, for source, matrix and binaries alike.
#pragma once

#include "Classifier/Classifier.h"
#include "Reader/Request.h"

namespace atomcheck {

/// The stage that a request was read from.
enum class Level : uint8_t { IR, Ptx, Machine };

/// An instruction of PTX or of machine code.
struct Instruction {
  enum Kind Kind = Kind::Other;
  Atomic Access;
  uint64_t Address = 0;
  std::string Mnemonic;
  /// The undefined function that it refers to.
  std::string Callee;
  CasBehaviour Cas;
};

/// One instruction, as each stage has it. At least one of the two is there.
struct Trace {
  std::optional<Instruction> Ptx;
  /// None for a PTX instruction that left nothing in the machine code.
  std::optional<Instruction> Machine;

  /// The one nearest to the source.
  const Instruction &earliest() const { return Ptx ? *Ptx : *Machine; }
};

/// What the mark on a call of atomics.h says. See include/atomcheck/detail/atomcheck_marks.h.
struct HeaderCall {
  /// `Op::Cas` for `fetch_update`, whose operation is the caller's own.
  Op Operation = Op::Unknown;
  Type Ty = Type::Unknown;
  bool Scatters = false;
};

/// What happened to an atomic between the request and the machine code.
enum class Fate : uint8_t {
  /// `Performers` holds what was found for it, if anything was.
  Compiled,
  /// It is in one arm of a branch, and uses the instruction of its twin in the other.
  Merged,
  /// It is asked for several times in a row, and has fewer instructions than that.
  CopyMissing,
  /// The front end wrote it, and the optimiser left nothing.
  OptimisedAway,
  /// The line looks like an atomic, and the compiler made no code of its function.
  NeverCompiled,
  /// Not an atomic, but bytes that the disassembler does not know. Any of them may be one.
  Undecoded,
};

struct Evidence {
  /// Its frames go out to the kernel, and have their authors.
  Request Asked;
  Level From = Level::IR;
  /// What the function that the user called promises, where that differs from what its IR asks.
  std::optional<Atomic> Promised;
  enum Fate Fate = Fate::Compiled;

  /// Mangled: the function that holds it in the source, and the kernel that it is reported under.
  std::string Function, Kernel;

  /// The instructions that perform it, one for each copy or path.
  std::vector<Trace> Performers;
  /// The fences, plain accesses and calls at the same location.
  std::vector<Trace> Companions;
  bool HasMachineCode = true;
  bool FunctionHasUndecoded = false;

  /// For a retry: who wrote the branches that repeat it.
  Author LoopAuthor = Author::User;
  /// Its function may be called from a loop that is not at hand.
  bool CallerMayLoop = false;
  /// For a CAS of unoptimised code: what the same line does in an optimised build. Whether the
  /// source retries does not depend on optimisation, and spills make it hard to follow.
  std::optional<CasBehaviour> WhenOptimised;

  std::optional<HeaderCall> Call;
  /// atomics.h marks it as a loop for a rare case, such as a NaN in memory.
  bool OnRarePath = false;

  std::array<std::string, ListingCount> Listings;

  /// Of its retry, or else of its most telling CAS; none if no CAS performs it.
  std::optional<CasBehaviour> cas() const;
};

} // namespace atomcheck
