// The one function that decides what an atomic became.
//
// Machine code decides the lowering. The stages before it tell who made a loop, and why. `native`
// always cites an instruction, or the rule by which none is needed. Run with
// ATOMCHECK_TRACE=verdict to see the evidence behind each verdict.
#pragma once

#include "Attribution/Evidence.h"
#include "Model/Target.h"

namespace atomcheck {

/// What holds for every atomic of one file and target.
struct Context {
  const Target &T;
  /// As the user gave it, such as `gfx90a:xnack-`.
  std::string Arch;
  /// Whether a loop that the first stage already has must be the source's. That is so with IR, and
  /// with nvcc, which expands no atomic into a CAS; it is not known of other PTX or of a binary.
  bool SeesSource = false;
  bool Unoptimised = false;
  /// Why there is PTX but no SASS; empty if there is machine code.
  std::string NoMachineCode = {};
  /// What the flags permit an atomic, such as one that took the place of a hand-written loop.
  Set<Permission> Defaults = {};
};

/// A site, with what views and checks need to know of how it was decided.
struct Verdict {
  Site S;
  /// For a CAS, the permissions are those of the flags.
  Request Asked;
  /// Of its retry loop, or else of its most telling CAS.
  CasBehaviour Cas;
  /// Who wrote a loop whose origin is the source.
  Author LoopAuthor = Author::User;
  std::optional<HeaderCall> Call;
  bool OnRarePath = false;
  /// For a loop of such a call: the instruction that the header takes where it may.
  Atomic HeaderWants;
};

Verdict decide(const Evidence &E, const Context &C);

std::vector<Verdict> decideAll(llvm::ArrayRef<Evidence> All, const Context &C);

} // namespace atomcheck
