// Which --op, --type and --space of `atomcheck run` belong to which --function.
#pragma once

#include "Options.h"
#include "Runtime/Harness/Harness.h"

namespace atomcheck::runtime {

struct HelperOptions {
  HelperOptions(Subcommand &Sub, const FilterOptions &Filters);
  llvm::Expected<std::vector<Helper>> helpers() const;

  llvm::cl::list<std::string> Functions;

private:
  Arguments valuesFor(size_t Index, const llvm::cl::list<std::string> &Option) const;

  llvm::cl::opt<bool> NoNaNNeighbours;
  const FilterOptions &Filters;
};

} // namespace atomcheck::runtime
