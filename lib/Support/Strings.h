// Text on its way in from a file, and out to a terminal or to JSON.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace atomcheck {

llvm::StringRef withoutByteOrderMark(llvm::StringRef Text);
/// With control characters made visible, so that a name or a line of source cannot drive a
/// terminal.
std::string printable(llvm::StringRef Text);
/// A path or a line of source need not be valid UTF-8, which JSON must be.
std::string jsonText(llvm::StringRef Text);
/// Such as `1 site` and `2 sites`.
std::string counted(size_t Count, llvm::StringRef Noun);

} // namespace atomcheck
