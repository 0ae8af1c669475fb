#include "Analysis/SourceText.h"

#include "Support/Strings.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace atomcheck {

ArrayRef<StringRef> SourceText::lines(StringRef File) {
  auto [It, IsNew] = Files.try_emplace(File);
  Entry &E = It->second;
  // Debug information can name anything, a device that never ends included.
  if (IsNew && sys::fs::is_regular_file(File))
    if (auto Buffer = MemoryBuffer::getFile(File)) {
      E.Buffer = std::move(*Buffer);
      StringRef All = withoutByteOrderMark(E.Buffer->getBuffer());
      for (StringRef Line : split(All, All.detectEOL() == "\r" ? '\r' : '\n'))
        E.Lines.push_back(Line.rtrim('\r'));
    }
  return E.Lines;
}

StringRef SourceText::line(const Frame &At) {
  ArrayRef<StringRef> All = lines(At.File);
  return At.Line && At.Line <= All.size() ? All[At.Line - 1] : "";
}

std::string SourceText::code(const Frame &At) {
  constexpr size_t MaxLength = 300;
  return line(At).split("//").first.trim().take_front(MaxLength).str();
}

std::string SourceText::excerpt(const Frames &Where) {
  constexpr unsigned Around = 3;
  std::string Text;
  for (const Frame &F : Where) {
    ArrayRef<StringRef> All =
        F.inWrapperHeader() || !F.Line ? ArrayRef<StringRef>() : lines(F.File);
    if (F.Line > All.size() || All.empty())
      continue;
    Text += sys::path::filename(F.File).str() + "\n";
    for (unsigned N = std::max(F.Line, Around + 1) - Around;
         N <= F.Line + Around && N <= All.size(); ++N)
      Text += formatv("{0}{1,5} | {2}\n", N == F.Line ? '>' : ' ', N, All[N - 1].take_front(300));
  }
  return Text;
}

std::vector<unsigned> linesWithoutSite(StringRef File, ArrayRef<Site> Sites, SourceText &Text) {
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

} // namespace atomcheck
