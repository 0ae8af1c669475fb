// The target that an AMD code object's header names.
#pragma once

#include "Model/Target.h"

namespace atomcheck {

/// Such as `gfx90a:xnack-`, from the ELF header.
std::string archOfAmdObject(unsigned Flags, unsigned AbiVersion);

/// As `findTarget`, but a generic target or a close sibling gets a row with its instructions.
const Target *targetToReadAs(llvm::StringRef Arch);

} // namespace atomcheck
