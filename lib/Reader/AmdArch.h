// The target that an AMD code object's header names.
#pragma once

#include <string>

namespace atomcheck {

/// Such as `gfx90a:xnack-`, from the ELF header.
std::string archOfAmdObject(unsigned Flags, unsigned AbiVersion);

} // namespace atomcheck
