// Decides what one atomic became, from the evidence of its match.
#pragma once

#include "Analysis/Matching.h"
#include "Analysis/MemoryOrder.h"

namespace atomcheck {

struct Context {
  const Target &T;
  /// Whether the IR that led to the code was read. Without it, origins are partly unknown.
  bool HasIR = false;
  /// nvcc expands no atomic that a vendor header spells as a CAS.
  bool FromNvcc = false;
  /// Why there is PTX but no SASS; empty if there is machine code.
  std::string NoMachineCode = {};
  /// What the flags permit an atomic, such as one that took the place of a hand-written loop.
  Set<Permission> Defaults = {};
};

/// A site together with what findings need to know of it.
struct Judged {
  Site S;
  Request Asked;
  /// Of its retry loop, or else of its first CAS.
  CasShape Shape;
  /// A loop from the source was written by the vendor, not the user.
  bool LoopInHeader = false;
  /// It is a CAS, and this build does not show whether it is retried.
  bool MayRetry = false;
  /// The mangled name of the function that holds it in the source.
  std::string Function;
  /// The function of atomics.h that the user called, with its template arguments.
  std::string HeaderCall;
  /// For a loop of that call: the instruction that the header takes where it may.
  Atomic HeaderWants;
  std::optional<OrderEvidence> Order;
};

constexpr llvm::StringLiteral UndecodedReason =
    "the function holds instructions that the disassembler does not know";

Judged judge(const Match &M, const Observed &Seen, const Context &C);

} // namespace atomcheck
