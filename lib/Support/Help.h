// What `--help` lists.
#pragma once

#include "llvm/Support/CommandLine.h"

namespace atomcheck {

/// Hides all that LLVM's libraries register, apart from `--help` and `--version`.
void showOnly(llvm::cl::OptionCategory &Own,
              llvm::cl::SubCommand &Sub = llvm::cl::SubCommand::getTopLevel());

} // namespace atomcheck
