#include "Attribution/SourceText.h"

#include "Support/Strings.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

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

StringRef SourceText::contents(StringRef File) {
  return lines(File).empty() ? "" : Files[File].Buffer->getBuffer();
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

} // namespace atomcheck
