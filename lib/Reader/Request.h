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
};

/// Whether the function belongs to a vendor's runtime library.
bool isRuntimeFunction(llvm::StringRef Name);

struct CallSite {
  std::string Callee;
  Frames Where;
};

/// The names, with their template arguments, of functions that were inlined, by where they were
/// called.
using InlinedCalls = std::map<Frames, std::string>;

struct SourceFunction {
  bool IsKernel = false;
  bool HasLoop = false;
  /// Inline assembly can hold an atomic that the IR does not show.
  bool HasInlineAsm = false;
  std::vector<Request> Requests;
  std::vector<CallSite> Calls;
  llvm::StringRef Text;
};

using SourceFunctions = llvm::StringMap<SourceFunction>;

} // namespace atomcheck
