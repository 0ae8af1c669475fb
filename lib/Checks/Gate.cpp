#include "Checks/Gate.h"

#include "Checks/Findings.h"
#include "Model/FindingRules.h"
#include "Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace atomcheck {

static bool givesWarnings(StringRef Name) {
  const FindingRule *Rule = findFindingRule(Name);
  return Rule && Rule->Level == Severity::Warning;
}

Expected<Gate> Gate::parse(ArrayRef<std::string> Words) {
  std::vector<std::string> Warnings;
  for (const FindingRule &Rule : findingRules())
    if (givesWarnings(Rule.Name))
      Warnings.push_back(Rule.Name.str());
  Gate G;
  for (const std::string &Word : Words) {
    if (std::optional<Lowering> L = atomcheck::parse<Lowering>(Word))
      G.Lowerings.insert(*L);
    else if (Word == "warning")
      append_range(G.Rules, Warnings);
    else if (givesWarnings(Word))
      G.Rules.push_back(Word);
    else
      return fail("cannot fail on '" + Word + "'; choose from " +
                  join(enumNames(Lowering()), ", ") + ", warning, " + join(Warnings, ", "));
  }
  // A mixed site has a loop on one of its paths.
  if (G.Lowerings.has(Lowering::CasLoop))
    G.Lowerings.insert(Lowering::Mixed);
  // A gate passes only what was checked, and the code behind a call was not.
  if (!Words.empty())
    G.Lowerings = G.Lowerings | Set{Lowering::Unknown, Lowering::Call};
  return G;
}

void Gate::apply(Report &R, const Report &Baseline) const {
  auto SiteKey = [](const Site &S) {
    // The operation of a hand-written loop is inferred, and a later release may name more of them.
    bool IsInferred = S.loops() && (S.Origin == Origin::Source || S.Origin == Origin::Unknown);
    return S.identity(IsInferred ? Op::Cas : S.Operation) + "\n" + name(S.Lowering).str();
  };
  auto FindingKey = [](const Finding &F, StringRef Arch) {
    return join_items("\n", F.Rule, Arch, sys::path::filename(F.At.File), F.Code);
  };
  // Counts, so that a second copy of a known line is new.
  StringMap<int> Known;
  for (const Site &S : Baseline.Sites)
    ++Known[SiteKey(S)];
  for (const Finding &F : Baseline.Findings)
    for (const std::string &Arch : F.Archs)
      ++Known[FindingKey(F, Arch)];

  erase_if(R.Findings, [](const Finding &F) { return F.Rule == "forbidden-lowering"; });
  for (Finding &F : R.Findings)
    if (givesWarnings(F.Rule)) {
      bool IsNew =
          count_if(F.Archs, [&](StringRef Arch) { return --Known[FindingKey(F, Arch)] < 0; });
      F.Level = IsNew && is_contained(Rules, F.Rule) ? Severity::Error : Severity::Warning;
    }
  StringRef Which = Baseline.Toolchain.empty() ? "" : "new ";
  for (const Site &S : R.Sites)
    if (Lowerings.has(S.Lowering) && !S.Declared && --Known[SiteKey(S)] < 0)
      R.Findings.push_back(
          findingAt(S, "forbidden-lowering",
                    Which + S.verdict() + " for " + S.describe() + " in " + S.Kernel));
}

} // namespace atomcheck
