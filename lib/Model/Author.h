// Tells the user's files from the headers that merely wrap an atomic.
//
// A report points at the user's line, so it skips the frames of `atomicAdd` in the vendor's header.
// A folder's name proves nothing: a project may well keep its own code in `include/hip`. So a file
// is the vendor's only if it lies in an SDK, which is known by a file that only an SDK has.
#pragma once

#include "Model/Enum.h"

namespace atomcheck {

enum class Author : uint8_t {
  /// The project, or a library that it uses, such as CUB.
  User,
  /// HIP, CUDA, the compiler or the C++ library.
  Vendor,
  /// atomics.h, wherever a project keeps its copy.
  Atomcheck,
};

Names enumNames(Author);

/// Looks at the file system, so callers with many frames keep the answers.
Author authorOf(llvm::StringRef Path);

} // namespace atomcheck
