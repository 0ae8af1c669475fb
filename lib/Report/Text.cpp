// The parts that the text reports share.
#include "Report/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace atomcheck {

std::string describeFinding(const Finding &F) {
  return F.Message + " (" + join(F.Archs, ", ") + ")";
}

std::string describeFix(const Fix &F) { return "Native with " + F.Change + ", which " + F.Cost; }

std::string describeOmission(const Omission &O) {
  std::string Subject = O.Input + (O.Input.empty() || O.Arch.empty() ? "" : " for ") + O.Arch;
  return Subject.empty() ? O.Message : Subject + ": " + O.Message;
}

raw_ostream::Colors colourOf(Lowering L) {
  switch (L) {
  case Lowering::Native:
    return raw_ostream::GREEN;
  case Lowering::CasLoop:
  case Lowering::Mixed:
    return raw_ostream::YELLOW;
  case Lowering::Cas:
  case Lowering::NonAtomic:
    return raw_ostream::RESET;
  default:
    return raw_ostream::RED;
  }
}

static void paint(StringRef Text, raw_ostream::Colors Colour, bool Bold, raw_ostream &OS) {
  if (Colour == raw_ostream::RESET && !Bold) {
    OS << printable(Text);
    return;
  }
  OS.changeColor(Colour == raw_ostream::RESET ? raw_ostream::SAVEDCOLOR : Colour, Bold)
      << printable(Text);
  OS.resetColor();
}

static size_t widthOf(const Cell &C) {
  int Width = sys::unicode::columnWidthUTF8(C.Text);
  return Width < 0 ? printable(C.Text).size() : Width;
}

void printTable(ArrayRef<std::vector<Cell>> Rows, raw_ostream &OS) {
  std::vector<size_t> Widths(Rows.front().size());
  for (const std::vector<Cell> &Row : Rows)
    if (Row.size() > 1)
      for (auto [Width, C] : zip(Widths, Row))
        Width = std::max(Width, widthOf(C));
  for (const std::vector<Cell> &Row : Rows) {
    for (auto [Column, C] : enumerate(Row)) {
      paint(C.Text, C.Colour, &Row == Rows.begin() || Row.size() == 1, OS);
      if (Column + 1 < Row.size())
        OS.indent(Widths[Column] - widthOf(C) + 2);
    }
    OS << '\n';
  }
}

void printDiagnostic(const Frame &At, StringRef Label, const Twine &Message, raw_ostream &OS) {
  std::string Place = At.File;
  if (At.Line)
    Place += ":" + utostr(At.Line) + (At.Column ? ":" + utostr(At.Column) : "");
  if (!Place.empty())
    paint(Place + ": ", raw_ostream::RESET, true, OS);
  paint(Label.str() + ": ",
        StringSwitch<raw_ostream::Colors>(Label)
            .Cases({"error", "regression"}, raw_ostream::RED)
            .Case("warning", raw_ostream::MAGENTA)
            .Case("remark", raw_ostream::BLUE)
            .Case("gain", raw_ostream::GREEN)
            .Default(raw_ostream::CYAN),
        true, OS);
  OS << printable(Message.str()) << '\n';
}

void printListings(const Site &S, Set<Listing> Show, raw_ostream &OS) {
  for (Listing L : Show.values()) {
    if (L == Listing::Ptx && !StringRef(S.Arch).starts_with("sm_"))
      continue;
    paint(("--- " + name(L) + " for " + S.Arch + ": " + S.describe() + ", " + S.verdict()).str(),
          raw_ostream::RESET, true, OS);
    OS << '\n';
    StringRef Text = S.listing(L);
    for (StringRef Line : split(Text.empty() ? "  (none)" : Text.rtrim(), '\n'))
      OS << printable(Line) << '\n';
  }
}

void printFindings(const Report &R, raw_ostream &OS) {
  for (const Finding &F : R.Findings) {
    printDiagnostic(F.At, name(F.Level), describeFinding(F) + " [" + F.Rule + "]", OS);
    if (!F.Code.empty())
      OS << (F.At.Line ? "  | " : "  such as ") << printable(F.Code) << '\n';
  }
  for (const Omission &O : R.Skips)
    printDiagnostic({}, "skipped", describeOmission(O), OS);
}

void printTotals(const Report &R, raw_ostream &OS) {
  StringMap<std::array<size_t, 8>> Counts;
  for (const Site &S : R.Sites)
    ++Counts[S.Arch][static_cast<unsigned>(S.Lowering)];
  for (const std::string &Arch : R.archs()) {
    std::vector<std::string> Parts;
    // `unknown` is the first value, and the last to be named.
    for (size_t I = 1, End = Counts[Arch].size(); I <= End; ++I)
      if (size_t Count = Counts[Arch][I % End])
        Parts.push_back(utostr(Count) + " " + name(Lowering(I % End)).str());
    OS << printable(Arch) << ": " << join(Parts, ", ") << '\n';
  }
}

} // namespace atomcheck
