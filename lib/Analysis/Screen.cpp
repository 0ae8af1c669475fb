#include "Analysis/Screen.h"

#include "Reader/IRText.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace atomcheck {

// HIP's headers bring parts of the runtime library into every file, which count only if the program
// calls them.
bool mayHoldAtomics(StringRef Text) {
  IRText IR(Text);
  SetVector<const SourceFunction *> Reached;
  for (const auto &Entry : IR.functions())
    if (!isRuntimeFunction(Entry.first()))
      Reached.insert(&Entry.second);
  for (size_t I = 0; I < Reached.size(); ++I) {
    // Assembly can spell an atomic in any way, even as bare bytes.
    if (!Reached[I]->Requests.empty() || Reached[I]->HasInlineAsm)
      return true;
    for (const CallSite &Call : Reached[I]->Calls)
      if (auto Callee = IR.functions().find(Call.Callee); Callee != IR.functions().end())
        Reached.insert(&Callee->second);
  }
  return !Text.contains("target triple");
}

} // namespace atomcheck
