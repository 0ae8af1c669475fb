#include "Checks/Comments.h"

#include "Model/Target.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace llvm;

namespace atomcheck {
namespace {

constexpr StringLiteral Marker = "atomcheck: expect";

struct Declaration {
  /// Such as `native` or `cas-loop/source`; empty if the comment says nothing of this target.
  StringRef Verdict;
  /// The first word that makes no sense.
  std::optional<StringRef> Mistake;
};

/// Reads words such as `gfx90a=cas-loop/compiler native`. A named target wins over a bare verdict.
Declaration readComment(StringRef Line, StringRef Arch) {
  SmallVector<StringRef> Words;
  SplitString(Line.split(Marker).second.split("*/").first, Words, " \t,");
  Declaration D;
  if (Words.empty())
    D.Mistake = "";
  for (StringRef Word : Words) {
    auto [For, Verdict] = Word.contains('=') ? Word.split('=') : std::pair(StringRef(), Word);
    auto [Became, By] = Verdict.split('/');
    if (!parse<Lowering>(Became) || (!By.empty() && !parse<Origin>(By)) ||
        (!For.empty() && !findTarget(For)))
      D.Mistake = Word;
    else if (For.empty() ? D.Verdict.empty() : findTarget(For) == findTarget(Arch))
      D.Verdict = Verdict;
  }
  return D;
}

} // namespace

StringRef commentFor(Frame At, SourceText &Text) {
  auto IsAlone = [](StringRef Line) {
    return Line.ltrim().starts_with("//") || Line.ltrim().starts_with("/*");
  };
  if (StringRef Own = Text.line(At); Own.contains(Marker))
    return IsAlone(Own) ? "" : Own;
  --At.Line;
  StringRef Before = Text.line(At);
  return Before.contains(Marker) && IsAlone(Before) ? Before : "";
}

void checkComments(Report &R, StringRef Input, StringRef Arch, SourceText &Text) {
  std::map<Frame, std::vector<Site *>> ByLine;
  for (Site &S : R.Sites)
    for (const Frame &F : S.Where)
      if (!F.inWrapperHeader())
        ByLine[{F.File, F.Line}].push_back(&S);
  // A header's atomic may be unused in this file. One in the file itself must be there.
  for (unsigned Line = 1; Line <= Text.lines(Input).size(); ++Line)
    if (!commentFor({Input.str(), Line}, Text).empty())
      ByLine[{Input.str(), Line}];

  for (const auto &[At, Sites] : ByLine) {
    StringRef Comment = commentFor(At, Text);
    if (Comment.empty())
      continue;
    auto Object = [&](const Twine &Message) {
      R.Findings.push_back(
          {"unexpected-lowering", Severity::Error, Message.str(), At, Text.code(At), {Arch.str()}});
    };
    Declaration D = readComment(Comment, Arch);
    if (D.Mistake)
      Object("cannot read '" + *D.Mistake + "' in this comment; write [TARGET=]LOWERING[/ORIGIN]");
    if (D.Verdict.empty())
      continue;
    if (Sites.empty())
      Object("expected " + D.Verdict + ", but this line has no atomic");
    for (Site *S : Sites)
      if (D.Verdict == name(S->Lowering) || D.Verdict == S->verdict())
        S->Declared = true;
      else
        Object("expected " + D.Verdict + ", but this is " + S->verdict());
  }
}

} // namespace atomcheck
