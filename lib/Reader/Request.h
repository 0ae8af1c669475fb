// What a program asks of the stage below: the atomics of its IR or its PTX, and its calls.
#pragma once

#include "Model/Site.h"
#include "llvm/ADT/StringMap.h"

#include <map>

namespace atomcheck {

/// What the program lets the compiler assume. Each can make an instruction legal.
enum class Permission : uint8_t { NoFineGrained, NoRemote, FlushDenormals, ResultUnused };

struct Request : Atomic {
  Frames Where;
  Set<Permission> Allowed;
  /// The operand, where it is a small constant.
  std::optional<int> Operand;
  /// The intrinsic or routine that stands for the atomic, if it is a call.
  std::string Callee;
  /// It came with the vendor's runtime library, which was inlined here.
  bool InRuntime = false;
  /// As the IR spells it, where the model has no such type.
  std::string TypeName;
  /// The function that its innermost frame lies in.
  std::string InnermostFunction;
  /// An index into its function's `Successors`.
  unsigned Block = 0;
};

/// Whether the function belongs to a vendor's runtime library.
bool isRuntimeFunction(llvm::StringRef Name);

struct CallSite {
  std::string Callee;
  Frames Where;
};

/// How the names of the functions begin by which atomics.h marks its code.
constexpr llvm::StringLiteral MarkPrefix = "atomcheck_mark_";

/// The names of the marks that were inlined, with their template arguments, by where each was
/// called.
using Marks = std::map<Frames, std::string>;

struct SourceFunction {
  bool IsKernel = false;
  bool HasLoop = false;
  /// Inline assembly can hold an atomic that the IR does not show.
  bool HasInlineAsm = false;
  std::vector<Request> Requests;
  std::vector<CallSite> Calls;
  llvm::StringRef Text;
  /// For each block of the IR. Only where there are several requests.
  std::vector<llvm::SmallVector<unsigned, 2>> Successors;
};

using SourceFunctions = llvm::StringMap<SourceFunction>;

/// The functions that pass the test, and all that they call, directly or not.
std::vector<const llvm::StringMapEntry<SourceFunction> *>
reachedFrom(const SourceFunctions &All,
            llvm::function_ref<bool(const llvm::StringMapEntry<SourceFunction> &)> IsRoot);

} // namespace atomcheck
