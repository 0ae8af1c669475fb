#include "Attribution/Screen.h"

#include "Reader/IRText.h"

using namespace llvm;

namespace atomcheck {

// HIP's headers bring parts of the runtime library into every file, which count only if the program
// calls them.
bool mayHoldAtomics(StringRef Text) {
  IRText IR(Text);
  // Assembly can spell an atomic in any way, even as bare bytes.
  for (const auto *Entry :
       reachedFrom(IR.functions(), [](const auto &F) { return !isRuntimeFunction(F.first()); }))
    if (!Entry->second.Requests.empty() || Entry->second.HasInlineAsm)
      return true;
  return !Text.contains("target triple");
}

} // namespace atomcheck
