#include "Report/Sarif.h"

#include "Model/FindingRules.h"
#include "Report/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace atomcheck {
namespace {

std::string uriOf(StringRef File) {
  std::string Uri = File.starts_with("/") ? "file://" : "";
  for (char C : File)
    Uri += isAlnum(C) || StringRef("/-._~").contains(C) ? std::string(1, C)
                                                        : "%" + toHex(StringRef(&C, 1));
  return Uri;
}

json::Object message(const Twine &Text) { return json::Object{{"text", jsonText(Text.str())}}; }

json::Object location(const Frame &At) {
  json::Object Physical{{"artifactLocation", json::Object{{"uri", uriOf(At.File)}}}};
  if (At.Line)
    Physical["region"] =
        json::Object{{"startLine", At.Line}, {"startColumn", std::max(At.Column, 1U)}};
  return json::Object{{"physicalLocation", std::move(Physical)}};
}

json::Object result(StringRef Rule, Severity Level, const Twine &Text, const Frame &At,
                    StringRef Identity) {
  json::Object Result{
      {"ruleId", jsonText(Rule)},
      {"level", name(Level)},
      {"message", message(Text)},
      {"partialFingerprints", json::Object{{"atomcheck/v1", utohexstr(xxh3_64bits(Identity))}}}};
  if (!At.File.empty())
    Result["locations"] = json::Array{location(At)};
  return Result;
}

json::Object rule(StringRef Name, const Twine &Summary, Severity Level) {
  return json::Object{{"id", Name},
                      {"shortDescription", message(Summary)},
                      {"defaultConfiguration", json::Object{{"level", name(Level)}}}};
}

} // namespace

void printSarif(const Report &R, raw_ostream &OS) {
  json::Array Rules, Results, Notifications;
  for (const FindingRule &Rule : findingRules())
    Rules.push_back(rule(Rule.Name, Rule.Summary, Rule.Level));
  const Set<Lowering> Notable = {Lowering::CasLoop, Lowering::Mixed, Lowering::Call,
                                 Lowering::Unsupported, Lowering::Unknown};
  for (Lowering L : Notable.values())
    Rules.push_back(rule(name(L), "An atomic whose lowering is " + name(L), Severity::Note));

  for (const Finding &F : R.Findings)
    Results.push_back(result(F.Rule, F.Level, describeFinding(F), F.At, F.Rule + F.Code));
  for (const Site &S : R.Sites) {
    if (!Notable.has(S.Lowering) || S.Declared)
      continue;
    std::string Text =
        S.describe() + " in " + S.Kernel + " is " + S.verdict() + " on " + S.Arch + ": " + S.Reason;
    for (const Fix &F : S.Fixes)
      Text += ". " + describeFix(F);
    Results.push_back(result(name(S.Lowering), Severity::Note, Text,
                             S.userFrame() ? *S.userFrame() : Frame{S.Input}, S.identity()));
  }
  for (const Omission &O : R.Errors)
    Notifications.push_back(
        json::Object{{"level", "error"}, {"message", message(describeOmission(O))}});

  json::Object Driver{
      {"name", "atomcheck"}, {"version", ATOMCHECK_VERSION}, {"rules", std::move(Rules)}};
  json::Object Invocation{{"executionSuccessful", R.Errors.empty()},
                          {"toolExecutionNotifications", std::move(Notifications)}};
  json::Object Run{{"tool", json::Object{{"driver", std::move(Driver)}}},
                   {"invocations", json::Array{std::move(Invocation)}},
                   {"results", std::move(Results)}};
  json::OStream(OS, 1).value(
      json::Object{{"version", "2.1.0"}, {"runs", json::Array{std::move(Run)}}});
  OS << '\n';
}

} // namespace atomcheck
