#include "Attribution/CallChains.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace atomcheck {

void AuthorCache::mark(Frames &Where) {
  for (Frame &F : Where) {
    auto [Entry, IsNew] = Known.try_emplace(F.File);
    if (IsNew)
      Entry->second = authorOf(F.File);
    F.Author = Entry->second;
  }
}

namespace {

/// Reads the template arguments of `atomcheck_mark_call`, such as `1, 2, 32, 1, ...`.
std::optional<HeaderCall> readCall(StringRef Arguments) {
  // As include/atomcheck/detail/atomcheck_marks.h numbers them.
  static constexpr Op Operations[] = {Op::Unknown, Op::Add, Op::Sub, Op::Min,  Op::Max,
                                      Op::And,     Op::Or,  Op::Xor, Op::Xchg, Op::Cas,
                                      Op::Add,     Op::Inc, Op::Dec};
  constexpr unsigned ScatterAdd = 10;
  std::array<unsigned, 4> Numbers;
  for (unsigned &Number : Numbers)
    if (Arguments = Arguments.drop_until(isDigit); Arguments.consumeInteger(10, Number))
      return std::nullopt;
  auto [Which, Kind, Bits, Lanes] = Numbers;
  if (!Which || Which >= std::size(Operations))
    return std::nullopt;
  bool IsPlainBits = Kind > unsigned(Element::BFloat) ||
                     (Kind == unsigned(Element::Unsigned) && !heedsSign(Operations[Which]));
  return HeaderCall{Operations[Which],
                    typeOf(IsPlainBits ? Element::Signed : Element(Kind), Bits, Lanes),
                    Which == ScatterAdd};
}

class CallGraph {
public:
  CallGraph(const Unit &U, AuthorCache &Authors)
      : U(U), Functions(*U.functions()), Authors(Authors) {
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

  void expand(Evidence E, std::vector<Evidence> &Into) {
    Limit = Into.size() + MaxChains;
    std::string Function = E.Function;
    readMarks(E, Function, E.Asked.Where);
    expand(std::move(E), Function, Into);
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

  /// `Own` are the frames that lie in that function.
  void readMarks(Evidence &E, StringRef Function, const Frames &Own) {
    if (none_of(Own, [](const Frame &F) { return F.Author == Author::Atomcheck; }))
      return;
    auto [Entry, IsNew] = MarksIn.try_emplace(Function);
    if (IsNew)
      Entry->second = U.IR ? U.IR->marksIn(Function) : U.PtxModule->marksIn(Function);
    // The outermost call is the user's.
    for (auto Caller = Own.begin(); Caller != Own.end(); ++Caller) {
      auto Found = Entry->second.find(Frames(Caller, Own.end()));
      StringRef Mark = Found == Entry->second.end() ? StringRef() : Found->second;
      Mark.consume_front(MarkPrefix);
      E.OnRarePath |= Mark.starts_with("rare_path");
      if (Mark.consume_front("call<"))
        E.Call = readCall(Mark);
    }
  }

  void expand(Evidence E, StringRef Function, std::vector<Evidence> &Into) {
    const Frames &Where = E.Asked.Where;
    bool Follow = !E.Asked.InRuntime &&
                  (U.Unoptimised || Where.empty() || userFrame(Where)->inWrapperHeader());
    bool CallsHaveLines =
        any_of(callers(Function), [](const Caller &C) { return !C.second->Where.empty(); });
    if (!Follow || !CallsHaveLines || is_contained(Path, Function) || Into.size() >= Limit) {
      // ptxas gives each kernel its own copy of a function, which that kernel's calls alone reach.
      auto Top = Functions.find(Function);
      bool IsOtherKernel = E.Kernel != E.Function && E.Kernel != Function &&
                           Top != Functions.end() && Top->second.IsKernel;
      if (IsOtherKernel)
        return;
      if (E.Kernel == E.Function)
        E.Kernel = kernelOf(Function);
      Into.push_back(std::move(E));
      return;
    }
    Path.push_back(Function);
    for (auto [Name, Call] : callers(Function)) {
      Evidence Outer = E;
      Frames More = Call->Where;
      Authors.mark(More);
      readMarks(Outer, Name, More);
      append_range(Outer.Asked.Where, More);
      expand(std::move(Outer), Name, Into);
    }
    Path.pop_back();
  }

  const Unit &U;
  const SourceFunctions &Functions;
  AuthorCache &Authors;
  StringMap<SmallVector<Caller, 2>> Callers;
  StringMap<Marks> MarksIn;
  SmallVector<StringRef> Path;
  size_t Limit = 0;
};

} // namespace

std::vector<Evidence> followCalls(std::vector<Evidence> Atomics, const Unit &U,
                                  AuthorCache &Authors) {
  CallGraph Graph(U, Authors);
  std::vector<Evidence> Result;
  Result.reserve(Atomics.size());
  for (Evidence &E : Atomics) {
    E.CallerMayLoop = E.cas() && Graph.isCalledFromLoop(E.Function);
    Graph.expand(std::move(E), Result);
  }
  return Result;
}

} // namespace atomcheck
