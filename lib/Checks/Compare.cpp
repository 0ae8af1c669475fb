// Each side is judged against what its source asked for, so a repair is a gain even if it costs.
#include "Checks/Compare.h"

#include "Catalogue/Catalogue.h"
#include "Model/Target.h"
#include "llvm/ADT/StringMap.h"

#include <map>

using namespace llvm;

namespace atomcheck {
namespace {

bool isBroken(const Site &S) {
  return S.Lowering == Lowering::Unsupported || S.Lowering == Lowering::Call;
}

int merit(const Site &S) {
  if (S.Lowering == S.Expected && S.Expected != Lowering::Unknown)
    return 6;
  switch (S.Lowering) {
  case Lowering::Native:
    // An instruction where the rules want a loop is fast and wrong.
    return S.Expected == Lowering::CasLoop ? 2 : 5;
  case Lowering::Cas:
    return 5;
  case Lowering::Mixed:
    return 4;
  case Lowering::CasLoop:
    return 3;
  case Lowering::NonAtomic:
    return S.Memory == Space::Private ? 5 : 1;
  default:
    return 1;
  }
}

Trend trendOf(int Before, int After) {
  return After < Before ? Trend::Regression : After > Before ? Trend::Gain : Trend::Neutral;
}

StringRef describe(Fit F) {
  static constexpr StringLiteral Words[] = {"unknown", "weaker than asked", "as asked",
                                            "stronger than asked"};
  return Words[static_cast<unsigned>(F)];
}

class Comparison {
public:
  void pair(const Site &Old, const Site &New) {
    if (Old.Lowering != New.Lowering)
      add(trendOf(merit(Old), merit(New)),
          isBroken(Old) || isBroken(New) ? ChangeKind::Unsupported : ChangeKind::Lowering,
          Old.verdict(), New.verdict(), &Old, &New);
    else if (Old.Origin != New.Origin)
      add(Trend::Neutral, ChangeKind::Lowering, Old.verdict(), New.verdict(), &Old, &New);
    compareFit(ChangeKind::Scope, scopeFit(Old), scopeFit(New), Old, New);
    compareFit(ChangeKind::Ordering, orderingFit(Old), orderingFit(New), Old, New);
  }

  void added(const Site &S) {
    // A matrix grows when a compiler learns a builtin, which is no fault of the cells.
    bool IsBad = S.CaseId.empty() && merit(S) < 5 && !S.Declared;
    add(IsBad ? Trend::Regression : Trend::Neutral, ChangeKind::Added, "none",
        S.CaseId.empty() ? S.verdict() : "present", nullptr, &S);
  }

  void removed(const Site &S, bool TargetLost) {
    if (TargetLost)
      add(Trend::Regression, ChangeKind::Unsupported, "present", "target skipped", &S, nullptr);
    else
      add(S.CaseId.empty() && S.loops() ? Trend::Gain : Trend::Neutral, ChangeKind::Removed,
          S.CaseId.empty() ? S.verdict() : "present", "none", &S, nullptr);
  }

  std::vector<Change> take() {
    std::vector<Change> All;
    for (Change &C : make_second_range(Groups))
      All.push_back(std::move(C));
    // A plain `atomicAdd` on global memory is what most programs hold.
    auto Everyday = [](const Change &C) {
      return count_if(C.Sites, [](const auto &Pair) {
        std::optional<Case> Cell = Case::fromId((Pair.second ? Pair.second : Pair.first)->CaseId);
        return Cell && Cell->Spelled == Spelling::Vendor && Cell->Memory == Space::Global &&
               Cell->Flags == Mode::Default;
      });
    };
    std::vector<std::tuple<Trend, ChangeKind, long, long, size_t>> Keys;
    for (auto [Index, C] : enumerate(All))
      Keys.emplace_back(C.Trend, C.Kind, -Everyday(C), -long(C.Sites.size()), Index);
    sort(Keys);
    std::vector<Change> Sorted;
    for (const auto &Key : Keys)
      Sorted.push_back(std::move(All[std::get<4>(Key)]));
    return Sorted;
  }

private:
  void compareFit(ChangeKind Kind, Fit Before, Fit After, const Site &Old, const Site &New) {
    if (Before != After && Before != Fit::Unknown && After != Fit::Unknown)
      add(trendOf(Before != Fit::Weaker, After != Fit::Weaker), Kind, describe(Before),
          describe(After), &Old, &New);
  }

  void add(Trend Direction, ChangeKind Kind, StringRef From, StringRef To, const Site *Old,
           const Site *New) {
    const Site &S = New ? *New : *Old;
    const Target *T = findTarget(S.Arch);
    Change &C = Groups[{Direction, Kind, From.str(), To.str(), T && T->isAMD(),
                        Kind == ChangeKind::Lowering ? S.Cause : Cause::Unknown}];
    if (C.Sites.empty())
      C = {Direction, Kind, From.str(), To.str()};
    C.Sites.emplace_back(Old, New);
  }

  std::map<std::tuple<Trend, ChangeKind, std::string, std::string, bool, Cause>, Change> Groups;
};

} // namespace

Diff compare(const Report &Old, const Report &New) {
  Diff D{&Old, &New};
  Comparison Changes;
  StringMap<std::vector<const Site *>> Waiting;
  for (const Site &S : reverse(Old.Sites))
    Waiting[S.identity()].push_back(&S);

  // Among sites that look alike, those with the same verdict pair first.
  std::vector<const Site *> Unpaired;
  for (const Site &S : New.Sites)
    Unpaired.push_back(&S);
  for (bool SameVerdict : {true, false})
    erase_if(Unpaired, [&](const Site *S) {
      std::vector<const Site *> &Candidates = Waiting[S->identity()];
      auto Found = find_if(reverse(Candidates), [&](const Site *O) {
        return !SameVerdict || O->Lowering == S->Lowering;
      });
      if (Found == Candidates.rend())
        return false;
      Changes.pair(**Found, *S);
      Candidates.erase(std::next(Found).base());
      ++D.Compared;
      return true;
    });
  for (const Site *S : Unpaired)
    Changes.added(*S);
  std::vector<const Site *> Gone;
  for (const auto &Entry : Waiting)
    append_range(Gone, Entry.second);
  sort(Gone);
  for (const Site *S : Gone)
    Changes.removed(*S, any_of(New.Skips, [&](const Omission &O) {
      return O.Arch == S->Arch && O.Input.empty();
    }));
  D.Changes = Changes.take();
  return D;
}

} // namespace atomcheck
