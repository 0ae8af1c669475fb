#include "Reader/Code.h"

#include "Reader/Request.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace atomcheck {

static StringRef withoutPredicate(StringRef Text) {
  return Text.starts_with("@") ? Text.drop_until(isSpace).ltrim() : Text;
}

StringRef Inst::mnemonic() const { return withoutPredicate(Text).take_until(isSpace); }

StringRef Inst::operands() const { return withoutPredicate(Text).drop_until(isSpace).ltrim(); }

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

bool isRuntimeFunction(StringRef Name) {
  return any_of(std::array{"__ockl_", "__ocml_", "__cuda_sm", "__internal_", "__assert", "__asan_"},
                [&](StringRef Prefix) { return Name.starts_with(Prefix); });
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
