#include "Support/Strings.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace atomcheck {

StringRef withoutByteOrderMark(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  return Text;
}

std::string printable(StringRef Text) {
  std::string Result;
  for (char C : Text)
    if (C == '\t')
      Result += ' ';
    else if (uint8_t(C) < 0x20 || C == 0x7f)
      Result += "\\x" + toHex(StringRef(&C, 1));
    else
      Result += C;
  return Result;
}

std::string counted(size_t Count, StringRef Noun) {
  return utostr(Count) + " " + Noun.str() + (Count == 1 ? "" : "s");
}

std::string jsonText(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

} // namespace atomcheck
