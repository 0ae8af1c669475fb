#include "Analysis/CallChains.h"

#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace atomcheck {
namespace {

class CallGraph {
public:
  CallGraph(const SourceFunctions &Functions, bool Unoptimised)
      : Functions(Functions), Unoptimised(Unoptimised) {
    for (const auto &Entry : Functions)
      for (const CallSite &Call : Entry.second.Calls)
        Callers[Call.Callee].emplace_back(Entry.first(), &Call);
    // A hash table has no order of its own.
    for (auto &Entry : Callers) {
      auto Key = [](const Caller &C) { return std::tie(C.first, C.second->Where); };
      sort(Entry.second, [&](const Caller &A, const Caller &B) { return Key(A) < Key(B); });
      Entry.second.erase(
          unique(Entry.second, [&](const Caller &A, const Caller &B) { return Key(A) == Key(B); }),
          Entry.second.end());
    }
  }

  bool isCalledFromLoop(StringRef Function) const {
    StringSet<> Seen;
    SmallVector<StringRef> Work = {Function};
    while (!Work.empty())
      for (const Caller &C : callers(Work.pop_back_val())) {
        if (Functions.at(C.first).HasLoop)
          return true;
        if (Seen.insert(C.first).second)
          Work.push_back(C.first);
      }
    return false;
  }

  void expand(const Judged &J, std::vector<Judged> &Into) {
    Limit = Into.size() + MaxChains;
    expand(J, J.Function, Into);
  }

private:
  using Caller = std::pair<StringRef, const CallSite *>;
  /// Chains can multiply at each level; past this many, a site keeps the frames that it has.
  static constexpr size_t MaxChains = 10000;

  ArrayRef<Caller> callers(StringRef Function) const {
    auto Found = Callers.find(Function);
    return Found == Callers.end() ? ArrayRef<Caller>() : Found->second;
  }

  void expand(const Judged &J, StringRef Function, std::vector<Judged> &Into) {
    bool Follow =
        !J.S.InRuntime && !J.S.Where.empty() && (Unoptimised || J.S.userFrame()->inWrapperHeader());
    if (!Follow || callers(Function).empty() || is_contained(Path, Function) ||
        Into.size() >= Limit) {
      // ptxas gives each kernel its own copy of a function, which that kernel's calls alone reach.
      auto Top = Functions.find(Function);
      bool IsOtherKernel = J.S.Kernel != J.Function && J.S.Kernel != Function &&
                           Top != Functions.end() && Top->second.IsKernel;
      if (IsOtherKernel)
        return;
      Into.push_back(J);
      if (J.S.Kernel == J.Function)
        Into.back().S.Kernel = Function;
      return;
    }
    Path.push_back(Function);
    for (const Caller &C : callers(Function)) {
      Judged Outer = J;
      append_range(Outer.S.Where, C.second->Where);
      expand(Outer, C.first, Into);
    }
    Path.pop_back();
  }

  const SourceFunctions &Functions;
  bool Unoptimised;
  StringMap<SmallVector<Caller, 2>> Callers;
  SmallVector<StringRef> Path;
  size_t Limit = 0;
};

} // namespace

std::vector<Judged> followCalls(std::vector<Judged> Sites, const SourceFunctions &Functions,
                                bool Unoptimised) {
  CallGraph Graph(Functions, Unoptimised);
  std::vector<Judged> Result;
  for (Judged &J : Sites) {
    bool IsLone = J.Shape.Is == CasRole::Lone;
    if (J.S.Became == Lowering::Cas &&
        (IsLone ? Graph.isCalledFromLoop(J.Function) : Unoptimised)) {
      J.S.Became = Lowering::Unknown;
      J.S.Reason =
          IsLone ? "a compare-and-swap in a function that was not inlined; a caller may retry it"
                 : "a compare-and-swap in a loop that unoptimised code does not let one follow";
      J.MayRetry = true;
    }
    Graph.expand(J, Result);
  }
  return Result;
}

} // namespace atomcheck
