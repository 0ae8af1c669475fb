// Compiles the catalogue, many cases to a process, and gives each cell its verdict.
#pragma once

#include "Catalogue/Catalogue.h"
#include "Model/Report.h"
#include "Support/Process.h"
#include "Toolchain/Compiler.h"

namespace atomcheck {

struct MatrixOptions {
  Arguments Archs, Flags;
  CaseFilter Filter;
  Set<Listing> Listings;
  unsigned Threads = 0;
};

llvm::Expected<Report> buildMatrix(const Compiler &C, const MatrixOptions &Options);

} // namespace atomcheck
