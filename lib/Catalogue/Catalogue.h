// The one catalogue of atomics: every valid case for a target, and its source code.
#pragma once

#include "Model/Atomic.h"
#include "Model/Target.h"

#include <string>
#include <vector>

namespace atomcheck {

/// How the source spells the atomic.
enum class Spelling : uint8_t {
  Scoped,    ///< `__scoped_atomic_*`
  Gnu,       ///< `__atomic_*`
  Hip,       ///< `__hip_atomic_*`
  Intrinsic, ///< `__builtin_amdgcn_*` or `__nvvm_atom_*`
  Vendor,    ///< `atomicAdd` and its family, with `_block` and `_system`
  Unsafe,    ///< `unsafeAtomicAdd`
  Safe,      ///< `safeAtomicAdd`
  AtomicRef, ///< `cuda::atomic_ref`
};

/// A compiler flag that bears on atomics.
enum class Mode : uint8_t { Default, UnsafeFP, FineGrained, Remote, IgnoreDenormal, FlushToZero };

/// What the code around the atomic looks like.
enum class Usage : uint8_t {
  Used,    ///< each lane has its own address, and the result is stored
  Unused,  ///< the result is dropped
  Uniform, ///< all lanes share one address, which invites wave aggregation
};

Names enumNames(Spelling);
Names enumNames(Mode);
Names enumNames(Usage);

struct Case : Atomic {
  Spelling Spelled = Spelling::Scoped;
  Mode Flags = Mode::Default;
  Usage Use = Usage::Used;

  /// Such as `vendor.add.f32.global.device.relaxed.used.default`.
  std::string id() const;
  static std::optional<Case> fromId(llvm::StringRef Id);
};

/// An empty set admits every value.
struct CaseFilter {
  Set<Spelling> Spellings;
  Set<Op> Ops;
  Set<Type> Types;
  Set<Space> Spaces;
  Set<Scope> Scopes;
  Set<Ordering> Orderings;
  Set<Usage> Usages;
  Set<Mode> Modes;

  bool admits(const Case &C) const;
};

/// The cases that are valid for the target under the given Clang release, in a stable order.
/// Release 0 stands for nvcc, which has the vendor's spellings and default flags only.
std::vector<Case> catalogue(const Target &T, unsigned ClangMajor, const CaseFilter &Filter = {});

/// Whether the spelling is declared in the vendor's headers, and is not a compiler builtin.
bool needsVendorHeaders(Spelling S);
/// The Clang flag that selects the mode; empty for the default.
llvm::StringRef modeFlag(Mode M);

/// What a file must begin with to hold cases of this spelling. It defines `AC_KERNEL`,
/// `AC_DEVICE`, `AC_SHARED` and `AC_LANE`, the thread's index in its block.
std::string casePrelude(Spelling S, Vendor V);
/// The C++ type of the case's memory.
std::string caseType(const Case &C, Vendor V);
/// A C++ expression that performs the case, given the case's type `T`, a pointer `p`, an operand
/// `v` and, for a CAS, the expected value `c`. It yields the old value; a store or fence yields
/// `v`.
std::string caseExpression(const Case &C, Vendor V);
/// One line: a kernel of the given name that holds the case and no other atomic.
std::string caseKernel(const Case &C, Vendor V, llvm::StringRef Name);

} // namespace atomcheck
