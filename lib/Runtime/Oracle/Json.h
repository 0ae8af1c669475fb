// Writes and reads verdicts as JSON, the form in which atomcheck-runner reports them.
#pragma once

#include "Runtime/Oracle/RunReport.h"
#include "llvm/Support/JSON.h"

namespace atomcheck::runtime {

constexpr int Schema = 1;

/// Reads a field that is stored by its name.
template <class T>
bool mapName(const llvm::json::Value &J, llvm::StringLiteral Key, T &Into, llvm::json::Path P,
             std::optional<T> (*Parse)(llvm::StringRef) = parse<T>) {
  std::optional<T> Found = Parse(J.getAsObject()->getString(Key).value_or(""));
  if (!Found)
    P.field(Key).report("unknown name");
  Into = Found.value_or(Into);
  return Found.has_value();
}

llvm::json::Value toJSON(const Verdict &V);
bool fromJSON(const llvm::json::Value &J, Verdict &V, llvm::json::Path P);
bool fromJSON(const llvm::json::Value &J, RunReport &R, llvm::json::Path P);

} // namespace atomcheck::runtime
