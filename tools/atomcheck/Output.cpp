#include "Output.h"

#include "Driver/JobPlanner.h"
#include "Report/Html.h"
#include "Report/Json.h"
#include "Report/Sarif.h"
#include "Report/Summary.h"
#include "Report/Text.h"
#include "Support/Error.h"
#include "Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace atomcheck {

OutputOptions::OutputOptions(Subcommand &Sub)
    : As(Sub.option<Format>(
          "format", "", "The form of the report",
          cl::values(clEnumValN(Format::Text, "text", "For a terminal (default)"),
                     clEnumValN(Format::Json, "json", "For scripts, baselines and diff"),
                     clEnumValN(Format::Sarif, "sarif", "For code review"),
                     clEnumValN(Format::Html, "html", "One page to browse")))),
      Path(Sub.option<std::string>("o", "FILE", "Write the report to a file", cl::init("-"))) {}

Error OutputOptions::check(ArrayRef<std::string> Inputs) const {
  if (any_of(Inputs, [&](StringRef Input) { return sys::fs::equivalent(Input, Path); }) ||
      (isSourceFile(Path) && sys::fs::exists(Path)))
    return fail("the report would overwrite the input '" + Path + "'");
  return checkWritable(Path);
}

Error OutputOptions::write(function_ref<void(raw_ostream &)> Print) const {
  return printToFile(Path, [&](raw_ostream &OS) {
    OS.enable_colors(Path == "-" && wantsColour(OS));
    Print(OS);
  });
}

/// As a compiler would name them: files below the current folder lose that part of their path.
static void shortenPaths(Report &R) {
  std::string Here = absolutePath(".") + "/";
  auto Shorten = [&](std::string &File) {
    if (StringRef(File).starts_with(Here) && authorOf(File) == Author::User)
      File.erase(0, Here.size());
  };
  for (Site &S : R.Sites) {
    Shorten(S.Input);
    for (Frame &F : S.Where)
      Shorten(F.File);
  }
  for (Finding &F : R.Findings)
    Shorten(F.At.File);
  for (Omission &O : concat<Omission>(R.Errors, R.Skips))
    Shorten(O.Input);
}

Set<Listing> OutputOptions::needs(Set<Listing> Show) const {
  constexpr Set<Listing> OnPage = {Listing::Source, Listing::IR, Listing::Ptx, Listing::Isa};
  return As == Format::Html ? Show | OnPage : Show;
}

Expected<Outcome> OutputOptions::finish(Report &R, Set<Listing> Show, bool ListAll) const {
  R.Toolchain["atomcheck"] = ATOMCHECK_VERSION;
  shortenPaths(R);
  R.normalise();

  // A file that does not compile mostly fails alike for each target, and a missing tool always.
  StringSet<> Told;
  for (const Omission &O : R.Errors) {
    StringRef First = StringRef(O.Message).split("error:").second.split('\n').first;
    if (Told.insert(First.empty() ? O.Message : O.Input + First.str()).second)
      printError(describeOmission(O));
  }
  // With nothing done, an earlier report is worth more than an empty one.
  if (!R.Errors.empty() && R.Sites.empty() && R.Findings.empty() &&
      (As == Format::Text || Path != "-"))
    return Outcome::Incomplete;

  if (Error E = write([&](raw_ostream &OS) {
        if (As == Format::Json)
          printJson(R, OS);
        else if (As == Format::Sarif)
          printSarif(R, OS);
        else if (As == Format::Html)
          printHtml(R, OS);
        else if (!R.about("binaries").empty())
          printBinaryText(R, Show, ListAll, OS);
        else
          (R.isMatrix() ? printMatrixText : printInspectText)(R, Show, OS);
      }))
    return E;
  if (!R.Errors.empty())
    return Outcome::Incomplete;
  size_t Failures =
      count_if(R.Findings, [](const Finding &F) { return F.Level == Severity::Error; });
  if (Failures && (Path != "-" || As != Format::Text))
    printError(counted(Failures, "check") + " failed; see the report");
  return Failures ? Outcome::Failed : Outcome::Passed;
}

ShowOption::ShowOption(Subcommand &Sub)
    : Stages(Sub.make<cl::list<Listing>>(
          "Print each atomic at these stages", "show",
          cl::values(clEnumValN(Listing::Source, "source", "Its source"),
                     clEnumValN(Listing::IR, "ir", "LLVM IR after optimisation"),
                     clEnumValN(Listing::Expanded, "expanded", "LLVM IR after atomic expansion"),
                     clEnumValN(Listing::Ptx, "ptx", "PTX"),
                     clEnumValN(Listing::Isa, "isa", "AMD machine code or SASS")),
          cl::CommaSeparated)) {}

Set<Listing> ShowOption::listings() const {
  Set<Listing> Result;
  for (Listing L : Stages)
    Result.insert(L);
  return Result;
}

Expected<Report> loadReport(StringRef Path) {
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  Expected<Report> R = parseReport(*Text);
  if (!R)
    return fail("cannot use '" + Path + "': " + toString(R.takeError()));
  return R;
}

} // namespace atomcheck
