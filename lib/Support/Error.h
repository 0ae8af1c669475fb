// The shorthand with which the project makes errors.
#pragma once

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

namespace atomcheck {

inline llvm::Error fail(const llvm::Twine &Message) { return llvm::createStringError(Message); }

} // namespace atomcheck
