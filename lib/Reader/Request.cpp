#include "Reader/Request.h"

#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace atomcheck {

bool isRuntimeFunction(StringRef Name) {
  return any_of(std::array{"__ockl_", "__ocml_", "__cuda_sm", "__internal_", "__assert", "__asan_"},
                [&](StringRef Prefix) { return Name.starts_with(Prefix); });
}

std::vector<const StringMapEntry<SourceFunction> *>
reachedFrom(const SourceFunctions &All,
            function_ref<bool(const StringMapEntry<SourceFunction> &)> IsRoot) {
  SetVector<const StringMapEntry<SourceFunction> *> Reached;
  for (const auto &Entry : All)
    if (IsRoot(Entry))
      Reached.insert(&Entry);
  for (size_t Done = 0; Done < Reached.size(); ++Done)
    for (const CallSite &Call : Reached[Done]->second.Calls)
      if (auto Callee = All.find(Call.Callee); Callee != All.end())
        Reached.insert(&*Callee);
  return {Reached.begin(), Reached.end()};
}

} // namespace atomcheck
