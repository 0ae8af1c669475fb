#include "Analysis/CallChains.h"

#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace atomcheck {
namespace {

class CallGraph {
public:
  CallGraph(const SourceFunctions &Functions, bool Unoptimised, HeaderCallNamer NameHeaderCall)
      : Functions(Functions), Unoptimised(Unoptimised), NameHeaderCall(NameHeaderCall) {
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
    return any_of(drop_begin(allCallers(Function)),
                  [&](StringRef Name) { return Functions.at(Name).HasLoop; });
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

  /// The function itself, then all that call it, directly or not.
  SetVector<StringRef> allCallers(StringRef Function) const {
    SetVector<StringRef> Found;
    Found.insert(Function);
    for (size_t I = 0; I < Found.size(); ++I)
      Found.insert_range(make_first_range(callers(Found[I])));
    return Found;
  }

  /// The kernel that reaches the function, if just one does; otherwise the function.
  StringRef kernelOf(StringRef Function) const {
    SetVector<StringRef> Kernels = allCallers(Function);
    Kernels.remove_if(
        [&](StringRef Name) { return !Functions.contains(Name) || !Functions.at(Name).IsKernel; });
    return Kernels.size() == 1 && !isRuntimeFunction(Function) ? Kernels.front() : Function;
  }

  void expand(Judged J, StringRef Function, std::vector<Judged> &Into) {
    // The user's first frame, once there is one, and those outside it are all this function's.
    if (J.HeaderCall.empty() && J.S.inAtomicsHeader())
      J.HeaderCall = NameHeaderCall(Function, J.S.userFrames());
    bool Follow =
        !J.S.InRuntime && (Unoptimised || J.S.Where.empty() || J.S.userFrame()->inWrapperHeader());
    bool CallsHaveLines =
        any_of(callers(Function), [](const Caller &C) { return !C.second->Where.empty(); });
    if (!Follow || !CallsHaveLines || is_contained(Path, Function) || Into.size() >= Limit) {
      // ptxas gives each kernel its own copy of a function, which that kernel's calls alone reach.
      auto Top = Functions.find(Function);
      bool IsOtherKernel = J.S.Kernel != J.Function && J.S.Kernel != Function &&
                           Top != Functions.end() && Top->second.IsKernel;
      if (IsOtherKernel)
        return;
      Into.push_back(J);
      if (J.S.Kernel == J.Function)
        Into.back().S.Kernel = kernelOf(Function);
      return;
    }
    Path.push_back(Function);
    for (const Caller &C : callers(Function)) {
      Judged Outer = J;
      append_range(Outer.S.Where, C.second->Where);
      expand(std::move(Outer), C.first, Into);
    }
    Path.pop_back();
  }

  const SourceFunctions &Functions;
  bool Unoptimised;
  HeaderCallNamer NameHeaderCall;
  StringMap<SmallVector<Caller, 2>> Callers;
  SmallVector<StringRef> Path;
  size_t Limit = 0;
};

} // namespace

std::vector<Judged> followCalls(std::vector<Judged> Sites, const SourceFunctions &Functions,
                                bool Unoptimised, HeaderCallNamer NameHeaderCall) {
  CallGraph Graph(Functions, Unoptimised, NameHeaderCall);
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
