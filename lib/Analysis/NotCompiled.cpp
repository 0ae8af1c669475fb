#include "Analysis/NotCompiled.h"

#include "Reader/Code.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace atomcheck {

/// The lines of the file that call something atomic, though no site passes through them.
static std::vector<unsigned> linesWithoutSite(StringRef File, ArrayRef<Site> Sites,
                                              SourceText &Text) {
  static const Regex Call(
      "(^|[^A-Za-z0-9_ ]|return|else) *(((un)?safeA|a)tomic(Add|Sub|Min|Max|And|Or|Xor|Exch|"
      "CAS|Inc|Dec)(_block|_system)?|"
      "__(hip_|scoped_|nv_)?atomic_(fetch|exchange|compare)[a-z_]*|__nvvm_atom["
      "a-z_]*|__builtin_amdgcn_[a-z_]*atomic[a-z0-9_]*) *\\(");
  DenseSet<unsigned> Covered;
  for (const Site &S : Sites)
    for (const Frame &F : S.Where)
      if (F.File == File)
        Covered.insert(F.Line);

  std::vector<unsigned> Result;
  bool InComment = false;
  int Conditions = 0;
  for (auto [Index, Line] : enumerate(Text.lines(File))) {
    std::string Code;
    for (StringRef Rest = Line; !Rest.empty(); Rest = Rest.drop_front()) {
      if (Rest.starts_with(InComment ? "*/" : "/*")) {
        InComment = !InComment;
        Rest = Rest.drop_front();
      } else if (!InComment && Rest.starts_with("//")) {
        break;
      } else if (!InComment && Rest[0] == '"' && Rest.count('"') > 1) {
        Rest = Rest.drop_front(Rest.find('"', 1));
      } else if (!InComment) {
        Code += Rest[0];
      }
    }
    if (StringRef Directive = StringRef(Code).ltrim(); Directive.consume_front("#"))
      Conditions += Directive.ltrim().starts_with("if") - Directive.ltrim().starts_with("endif");
    // Where the file does have sites, conditional code is most likely meant for other targets.
    if (Conditions > 0 && !Covered.empty())
      continue;
    // A function's head or a macro's body names an atomic without being where one runs.
    StringRef Kept = Code;
    if (Kept.contains("__device__"))
      Kept = Kept.split('{').second;
    if (Kept.contains("tom") && !Kept.ltrim().starts_with("#") && !Covered.contains(Index + 1) &&
        Call.match(Kept))
      Result.push_back(Index + 1);
  }
  return Result;
}

void noteNotCompiled(Report &R, const std::string &Input, ArrayRef<std::string> Read,
                     const std::string &Arch, SourceText &Text) {
  // A header's unused helpers are normal, unless they are all that there is.
  std::vector<std::string> Files = {Input};
  StringRef Folder = StringRef(Input).rsplit('/').first;
  if (R.Sites.empty())
    for (const std::string &File : Read)
      if (StringRef(File).starts_with(Folder) && !Frame{File}.inWrapperHeader() &&
          !is_contained(Files, sourcePath(File, "")))
        Files.push_back(sourcePath(File, ""));
  for (const std::string &File : Files)
    if (std::vector<unsigned> Lines = linesWithoutSite(File, R.Sites, Text); !Lines.empty()) {
      Frame At{File, Lines.front()};
      std::string Subject = Lines.size() == 1 ? "this atomic is"
                                              : "this atomic and " + utostr(Lines.size() - 1) +
                                                    " more in the file are";
      R.Findings.push_back({"not-compiled",
                            Severity::Note,
                            Subject + " not in the compiled code: no kernel uses the function, or "
                                      "the preprocessor or the optimiser left it out",
                            At,
                            Text.code(At),
                            {Arch}});
    }
}

} // namespace atomcheck
