// The text report of `diff`.
#include "Report/Text.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

using namespace llvm;

namespace atomcheck {
namespace {

using Distinct = SetVector<std::string, std::vector<std::string>, std::set<std::string>>;

std::string firstFew(const Distinct &Items, size_t Limit) {
  ArrayRef<std::string> All = Items.getArrayRef();
  std::string Text = join(All.take_front(Limit), ", ");
  return All.size() > Limit ? Text + " and " + utostr(All.size() - Limit) + " more" : Text;
}

std::string nameOf(const Site &S) {
  if (!S.CaseId.empty())
    return S.Arch + " " + S.CaseId;
  const Frame *At = S.userFrame();
  return S.Arch + " " + (At ? At->File + ":" + utostr(At->Line) + " in " : "") + S.Kernel;
}

void printChange(const Change &C, bool InFull, raw_ostream &OS) {
  Distinct Atomics, Archs;
  const Site *Example = nullptr;
  auto IsEveryday = [](const Site *S) {
    return StringRef(S->CaseId).starts_with("vendor.") && S->Scope == Scope::Device;
  };
  for (auto [Old, New] : C.Sites) {
    const Site *S = New ? New : Old;
    Atomics.insert(S->Ty == Type::Unknown ? name(S->Operation).str()
                                          : (name(S->Operation) + " " + name(S->Ty)).str());
    Archs.insert(S->Arch);
    if (!Example || (IsEveryday(S) && !IsEveryday(Example)))
      Example = S;
  }
  printDiagnostic({}, name(C.Trend),
                  name(C.Kind) + ": " + C.From + " -> " + C.To + ": " + firstFew(Atomics, 4) +
                      " (" + counted(C.Sites.size(), "site") + ")",
                  OS);
  OS << "    on " << printable(firstFew(Archs, 8));
  if (C.Trend == Trend::Regression && C.Kind != ChangeKind::Scope &&
      C.Kind != ChangeKind::Ordering && !Example->Reason.empty())
    OS << ": " << printable(Example->Reason);
  OS << '\n';
  if (InFull)
    for (auto [Old, New] : C.Sites)
      OS << "    " << printable(nameOf(New ? *New : *Old)) << '\n';
  else if (C.Trend == Trend::Regression)
    OS << "    such as " << printable(nameOf(*Example)) << '\n';
}

} // namespace

void printDiffText(const Diff &D, unsigned Limit, raw_ostream &OS) {
  if (!D.Old->about("compiler").empty() || !D.New->about("compiler").empty())
    OS << printable(D.Old->about("compiler")) << " -> " << printable(D.New->about("compiler"))
       << "\n\n";
  for (Trend T : {Trend::Regression, Trend::Gain, Trend::Neutral}) {
    size_t Hidden = 0;
    std::array<unsigned, 6> Shown = {};
    // The limit is for each cause, so that one with many groups cannot crowd out another.
    for (const Change &C : D.Changes)
      if (C.Trend == T && Limit &&
          ++Shown[static_cast<unsigned>(C.Kind)] > (T == Trend::Regression ? 2 * Limit : Limit))
        ++Hidden;
      else if (C.Trend == T)
        printChange(C, !Limit, OS);
    if (Hidden)
      printDiagnostic({}, name(T), counted(Hidden, "more group") + "; --all lists them", OS);
  }
  OS << (D.Changes.empty() ? "" : "\n") << counted(D.Compared, "site")
     << " compared: " << counted(D.count(Trend::Regression), "regression") << ", "
     << counted(D.count(Trend::Gain), "gain") << ", "
     << counted(D.count(Trend::Neutral), "other change") << ".\n";
}

} // namespace atomcheck
