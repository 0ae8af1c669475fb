#include "Reader/Code.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace atomcheck {

SmallVector<StringRef, 6> splitOperands(StringRef Text) {
  SmallVector<StringRef, 6> Parts;
  int Depth = 0;
  size_t Start = 0;
  for (auto [I, C] : enumerate(Text)) {
    if (C == '[' || C == '(' || C == '{' || C == '<')
      ++Depth;
    else if (C == ']' || C == ')' || C == '}' || C == '>')
      --Depth;
    else if (C == ',' && Depth == 0)
      Parts.push_back(Text.slice(std::exchange(Start, I + 1), I).trim());
  }
  if (StringRef Last = Text.substr(Start).trim(); !Last.empty())
    Parts.push_back(Last);
  return Parts;
}

std::string sourcePath(StringRef File, StringRef Directory) {
  SmallString<256> Path;
  if (sys::path::is_relative(File))
    Path = Directory;
  sys::path::append(Path, File);
  sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return std::string(Path);
}

} // namespace atomcheck
