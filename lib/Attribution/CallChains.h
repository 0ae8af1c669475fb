// Follows atomics in functions that were not inlined out to the lines that call them.
#pragma once

#include "Attribution/Gather.h"

namespace atomcheck {

/// Gives frames their authors, and asks the file system once for each file.
class AuthorCache {
public:
  void mark(Frames &Where);

private:
  llvm::StringMap<Author> Known;
};

/// An atomic in a wrapper header's function, or any atomic of unoptimised code, becomes one for
/// each chain of calls that reaches it. The marks of atomics.h are read on the way.
std::vector<Evidence> followCalls(std::vector<Evidence> Atomics, const Unit &U,
                                  AuthorCache &Authors);

} // namespace atomcheck
