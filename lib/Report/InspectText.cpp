// The text report of `inspect`.
#include "Report/Text.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <map>

using namespace llvm;

namespace atomcheck {
namespace {

/// One atomic of the source, across targets.
struct Row {
  /// By column; null where a target does not have it.
  std::vector<const Site *> Sites;
  const Site *First = nullptr;
};

/// Rows by kernel, in the order of the report.
using Kernel = std::pair<StringRef, std::string>;
using Kernels = MapVector<Kernel, std::vector<Row>, std::map<Kernel, unsigned>>;

Kernels arrange(const Report &R, ArrayRef<std::string> Archs) {
  Kernels All;
  // The headers below the user's frames differ between vendors.
  std::map<std::tuple<Kernel, Frames>, SmallVector<size_t, 1>> RowsAt;
  std::map<std::tuple<Kernel, Frames, size_t>, size_t> Taken;
  bool BothVendors = !Archs.empty() && Archs.front()[0] != Archs.back()[0];
  for (const Site &S : R.Sites) {
    Frames Own = S.Where.empty() ? Frames{{S.describe()}} : S.userFrames();
    size_t Column = find(Archs, S.Arch) - Archs.begin();
    Kernel In = {S.Input, BothVendors ? withCudaVectorNames(S.Kernel) : S.Kernel};
    std::vector<Row> &Rows = All[In];
    auto &Candidates = RowsAt[{In, Own}];
    size_t Nth = Taken[{In, Own, Column}]++;
    if (Nth == Candidates.size()) {
      Candidates.push_back(Rows.size());
      Rows.push_back({std::vector<const Site *>(Archs.size()), &S});
    }
    Rows[Candidates[Nth]].Sites[Column] = &S;
  }
  return All;
}

std::string placeOf(const Site &S) {
  const Frame *At = S.userFrame();
  if (!At)
    return "(no line)";
  std::string Text = At->File + (At->Line ? ":" + utostr(At->Line) : " (merged lines)");
  if (const Frame &Outer = S.Where.back(); At != &Outer)
    Text += " from " +
            (Outer.File == At->File ? "line " : sys::path::filename(Outer.File).str() + ":") +
            utostr(Outer.Line);
  return Text;
}

std::string shorten(StringRef Kernel) {
  constexpr size_t MaxLength = 110;
  return Kernel.size() <= MaxLength ? Kernel.str() : Kernel.take_front(MaxLength - 3).str() + "...";
}

void printGrid(const Kernels &All, ArrayRef<std::string> Archs, raw_ostream &OS) {
  std::vector<std::vector<Cell>> Table = {{{"location"}, {"atomic"}}};
  for (const std::string &Arch : Archs)
    Table[0].push_back({Arch});
  for (const auto &[Key, Rows] : All) {
    Table.push_back({{shorten(Key.second)}});
    for (const Row &R : Rows) {
      Table.push_back({{"  " + placeOf(*R.First)}, {R.First->describe()}});
      for (const Site *S : R.Sites)
        Table.back().push_back(S ? Cell{S->verdict(), colourOf(S->Lowering)} : Cell{"-"});
    }
  }
  printTable(Table, OS);
}

std::string reasonOf(const Site &S) {
  std::string Text = S.verdict();
  for (auto [Index, P] : enumerate(S.Paths))
    Text += (Twine(Index ? ", " : " (") + name(P.Memory) + " " + name(P.Lowering) +
             (Index + 1 == S.Paths.size() ? ")" : ""))
                .str();
  return Text + ": " + S.Reason;
}

/// Instances of one line that agree get one remark between them.
void printRemarks(const Report &R, ArrayRef<std::string> Archs, raw_ostream &OS) {
  struct Remark {
    const Site *First;
    std::vector<std::string> Archs;
  };
  std::map<Frame, std::map<std::string, Remark>> Remarks;
  for (const Site &S : R.Sites) {
    if ((S.Declared && !S.inAtomicsHeader()) || S.Where.empty() || S.Lowering == Lowering::Native ||
        S.Lowering == Lowering::Cas)
      continue;
    std::string Key = reasonOf(S);
    for (const Fix &F : S.Fixes)
      Key += F.Change;
    // A macro can put many atomics on one line.
    Remark &Entry = Remarks[{S.userFrame()->File, S.userFrame()->Line}]
                        .try_emplace(Key, Remark{&S, {}})
                        .first->second;
    if (!is_contained(Entry.Archs, S.Arch))
      Entry.Archs.push_back(S.Arch);
  }
  for (const auto &Here : make_second_range(Remarks)) {
    for (const Remark &Entry : make_second_range(Here)) {
      const Frame &At = *Entry.First->userFrame();
      auto Where = make_filter_range(
          Archs, [&](const std::string &Arch) { return is_contained(Entry.Archs, Arch); });
      printDiagnostic(At, "remark", reasonOf(*Entry.First) + " (" + join(Where, ", ") + ")", OS);
      for (const Fix &F : Entry.First->Fixes)
        printDiagnostic(At, "fix", describeFix(F), OS);
    }
    if (const std::string &Code = Here.begin()->second.First->Code; !Code.empty())
      OS << "  | " << printable(Code) << '\n';
  }
}

} // namespace

void printInspectText(const Report &R, Set<Listing> Show, raw_ostream &OS) {
  std::vector<std::string> Archs = R.archs();
  Kernels All = arrange(R, Archs);
  if (!All.empty()) {
    printGrid(All, Archs, OS);
    OS << '\n';
  }
  if (!Show.empty())
    for (const auto &[Key, Rows] : All)
      for (const Row &Atomic : Rows) {
        OS << printable(placeOf(*Atomic.First)) << " in " << printable(shorten(Key.second)) << '\n';
        for (const Site *S : Atomic.Sites)
          if (S)
            printListings(*S, Show, OS);
        OS << '\n';
      }
  uint64_t Before = OS.tell();
  printRemarks(R, Archs, OS);
  printFindings(R, OS);
  if (OS.tell() != Before)
    OS << '\n';

  printTotals(R, OS);
  if (!R.Errors.empty())
    OS << "Incomplete: " << counted(R.Errors.size(), "job") << " failed.\n";
  else if (All.empty())
    OS << (R.Findings.empty() && R.Skips.empty() ? "No atomics.\n" : "No verdicts; see above.\n");
}

} // namespace atomcheck
