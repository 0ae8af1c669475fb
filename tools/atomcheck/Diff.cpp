// atomcheck diff
#include "Checks/Compare.h"
#include "Driver/InspectBinary.h"
#include "Output.h"
#include "Report/Html.h"
#include "Report/Json.h"
#include "Report/Text.h"
#include "Support/Error.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace atomcheck {
namespace {

Expected<Outcome> diff(const Arguments &);

Subcommand
    Sub("diff",
        "Tell what changed between two JSON reports or binaries; exit with 1 on a regression",
        "  atomcheck diff 22.json 23.json\n"
        "  atomcheck diff old/libfoo.so new/libfoo.so --arch sm_90\n",
        diff);
auto Paths = Sub.make<cl::list<std::string>>("OLD NEW", cl::Positional);
OutputOptions Output(Sub);
auto All = Sub.flag("all", "List every group and every site in it");
auto Archs = Sub.list("arch", "Of binaries, compare these targets alone");

Expected<Report> load(const std::string &Path) {
  if (!isBinaryInput(Path))
    return Archs.empty() ? loadReport(Path)
                         : fail("--arch applies to binaries, not to '" + Path + "'");
  Report R = inspectBinaries(Path, {Archs, /*WantListings=*/Output.As == Format::Html});
  erase_if(R.Sites, [](const Site &S) { return S.InRuntime; });
  R.Toolchain["compiler"] = Path;
  R.normalise();
  return R;
}

/// A target that a release drops would read as so many loops removed.
Error keepCommonTargets(Report &Old, Report &New) {
  bool HasCommon = false;
  for (auto [Own, Other, Which] : {std::tuple(&Old, &New, "old"), std::tuple(&New, &Old, "new")})
    for (StringRef Arch : split(Own->about("targets"), ", ")) {
      if (is_contained(split(Other->about("targets"), ", "), Arch)) {
        HasCommon = true;
        continue;
      }
      erase_if(Own->Sites, [&](const Site &S) { return S.Arch == Arch; });
      New.Skips.push_back({"", Arch.str(), std::string("only the ") + Which + " release has it"});
    }
  if (!HasCommon)
    return fail("the two releases have no target in common");
  for (const Omission &O : concat<Omission>(Old.Skips, New.Skips))
    errs() << "atomcheck: skipped: " << printable(describeOmission(O)) << "\n";
  return Error::success();
}

Expected<Outcome> diff(const Arguments &) {
  if (Paths.size() != 2)
    return fail("diff takes two JSON reports or two binaries, the old and the new");
  if (Output.As == Format::Sarif)
    return fail("a diff has no SARIF form; use inspect --baseline");
  if (Error E = Output.check(Paths))
    return E;
  Report Reports[2];
  for (auto [Path, R] : zip(Paths, Reports)) {
    if (Error E = load(Path).moveInto(R))
      return E;
    // What is missing from it would read as removed or added.
    if (!R.Errors.empty())
      return fail("'" + Path + "' is incomplete: " + describeOmission(R.Errors.front()));
  }
  auto &[Old, New] = Reports;
  if (!Old.about("targets").empty() && !New.about("targets").empty())
    if (Error E = keepCommonTargets(Old, New))
      return E;
  Diff D = compare(Old, New);
  if (!Old.Sites.empty() && !New.Sites.empty() && !D.Compared &&
      (Old.isMatrix() || New.isMatrix() || Old.archs() != New.archs()))
    return fail("the two reports have no site in common");
  if (Error E = Output.write([&](raw_ostream &OS) {
        if (Output.As == Format::Json)
          printJson(D, OS);
        else if (Output.As == Format::Html)
          printHtml(D, OS);
        else
          printDiffText(D, All ? 0 : 2, OS);
      }))
    return E;
  return D.count(Trend::Regression) ? Outcome::Failed : Outcome::Passed;
}

} // namespace
} // namespace atomcheck
