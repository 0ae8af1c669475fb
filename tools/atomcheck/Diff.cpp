// atomcheck diff
#include "Analysis/Compare.h"
#include "Model/Error.h"
#include "Output.h"
#include "Report/Json.h"
#include "Report/Text.h"

using namespace llvm;

namespace atomcheck {
namespace {

Expected<Outcome> diff(const Arguments &);

Subcommand Sub("diff", "Tell what changed between two JSON reports; exit with 1 on a regression",
               "  atomcheck diff 22.json 23.json\n", diff);
cl::list<std::string> Paths(cl::Positional, cl::desc("OLD.json NEW.json"), cl::sub(Sub),
                            cl::cat(category()));
OutputOptions Output(Sub);
cl::opt<bool> All("all", cl::desc("List every group and every site in it"), cl::sub(Sub),
                  cl::cat(category()));

Expected<Outcome> diff(const Arguments &) {
  if (Paths.size() != 2)
    return fail("diff takes two JSON reports, the old and the new");
  if (Output.As == Format::Sarif)
    return fail("a diff has no SARIF form; use inspect --baseline");
  Report Reports[2];
  for (auto [Path, R] : zip(Paths, Reports)) {
    if (Error E = loadReport(Path).moveInto(R))
      return E;
    // What is missing from it would read as removed or added.
    if (!R.Errors.empty())
      return fail("'" + Path + "' is incomplete: " + describeOmission(R.Errors.front()));
  }
  auto &[Old, New] = Reports;
  Diff D = compare(Old, New);
  if (!Old.Sites.empty() && !New.Sites.empty() && !D.Compared &&
      (!Old.Sites[0].CaseId.empty() || !New.Sites[0].CaseId.empty() || Old.archs() != New.archs()))
    return fail("the two reports have no site in common");
  if (Error E = Output.write([&](raw_ostream &OS) {
        if (Output.As == Format::Json)
          printJson(D, OS);
        else
          printDiffText(D, All ? 0 : 2, OS);
      }))
    return E;
  return D.count(Trend::Regression) ? Outcome::Failed : Outcome::Passed;
}

} // namespace
} // namespace atomcheck
