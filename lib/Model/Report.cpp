#include "Model/Report.h"

#include "Model/FindingRules.h"
#include "Model/Target.h"

#include <set>

using namespace llvm;

namespace atomcheck {

Names enumNames(Severity) {
  static constexpr StringLiteral All[] = {"note", "warning", "error"};
  return All;
}

template <class T> static void moveAll(std::vector<T> &From, std::vector<T> &To) {
  To.insert(To.end(), std::make_move_iterator(From.begin()), std::make_move_iterator(From.end()));
}

void Report::append(Report Other) {
  for (const auto &[Key, Value] : Other.Toolchain)
    if (auto [Own, IsNew] = Toolchain.try_emplace(Key, Value);
        !IsNew && (Key == "binaries" || (Key == "targets" && Own->second != Value)))
      Own->second += ", " + Value;
  moveAll(Other.Sites, Sites);
  moveAll(Other.Findings, Findings);
  moveAll(Other.Errors, Errors);
  moveAll(Other.Skips, Skips);
}

/// Orders targets as their table does; those that it lacks come last.
static bool archBefore(const std::string &A, const std::string &B) {
  if (A == B)
    return false;
  auto Rank = [](StringRef Arch) {
    const Target *T = findTarget(Arch);
    return std::pair(T ? T : allTargets().end(), Arch);
  };
  return Rank(A) < Rank(B);
}

static void sortArchs(std::vector<std::string> &Archs) {
  sort(Archs, archBefore);
  Archs.erase(unique(Archs), Archs.end());
}

void Report::normalise() {
  // Sites are large, and finding the user's frame takes time, so sort keys.
  static const Frame Nowhere;
  std::vector<std::pair<const Frame *, Site *>> Keys;
  for (Site &S : Sites)
    Keys.emplace_back(S.Where.empty() ? &Nowhere : S.userFrame(), &S);
  stable_sort(Keys, [](const auto &A, const auto &B) {
    // The cells of a matrix keep the catalogue's order.
    auto Key = [](const auto &K) {
      const Site &S = *K.second;
      return std::tie(S.Input, *K.first, S.CaseId.empty() ? S.Kernel : S.Input);
    };
    auto Order = Key(A) <=> Key(B);
    return Order != 0 ? Order < 0 : archBefore(A.second->Arch, B.second->Arch);
  });
  std::vector<Site> Sorted;
  Sorted.reserve(Sites.size());
  for (auto &Key : Keys)
    Sorted.push_back(std::move(*Key.second));
  Sites = std::move(Sorted);

  std::map<std::tuple<Frame, std::string, std::string>, Finding> Folded;
  for (Finding &F : Findings) {
    auto [Entry, IsNew] = Folded.try_emplace({F.At, F.Rule, F.Message}, F);
    if (!IsNew)
      append_range(Entry->second.Archs, F.Archs);
  }
  Findings.clear();
  std::set<std::string> Given;
  for (Finding &F : make_second_range(Folded)) {
    if (const FindingRule *Rule = findFindingRule(F.Rule);
        Rule && Rule->Once && !Given.insert(F.Rule).second)
      continue;
    sortArchs(F.Archs);
    Findings.push_back(std::move(F));
  }
  for (std::vector<Omission> *List : {&Errors, &Skips})
    stable_sort(*List, [](const Omission &A, const Omission &B) {
      return A.Input != B.Input ? A.Input < B.Input : archBefore(A.Arch, B.Arch);
    });
}

std::vector<std::string> Report::archs() const {
  std::set<StringRef> Seen;
  for (const Site &S : Sites)
    Seen.insert(S.Arch);
  std::vector<std::string> Result(Seen.begin(), Seen.end());
  sortArchs(Result);
  return Result;
}

StringRef Report::about(StringRef Key) const {
  auto Found = Toolchain.find(Key);
  return Found == Toolchain.end() ? StringRef() : Found->second;
}

} // namespace atomcheck
