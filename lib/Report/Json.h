// Reports as JSON. docs/json.md gives the schema.
#pragma once

#include "Model/Diff.h"
#include "llvm/Support/Error.h"

namespace atomcheck {

constexpr int SchemaVersion = 1;

void printJson(const Report &R, llvm::raw_ostream &OS);
void printJson(const Diff &D, llvm::raw_ostream &OS);
llvm::Expected<Report> parseReport(llvm::StringRef Text);

} // namespace atomcheck
