// The text report of `matrix`.
#include "Catalogue/Catalogue.h"
#include "Report/Text.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace llvm;

namespace atomcheck {
namespace {

/// Indexed by `Lowering`.
constexpr StringLiteral Letters = "?NLCMPFU";
constexpr StringLiteral Legend =
    "N native  L cas-loop  C cas  M mixed  P non-atomic  F call  U unsupported  ? unknown\n"
    "Two letters: it depends on scope, ordering or the use of the result.\n";

/// The lowerings met for each target.
using Verdicts = std::vector<std::vector<Lowering>>;

template <class E> std::string list(Set<E> Values) {
  std::string Text;
  for (E Value : Values.values())
    if (Value != E::Unknown)
      Text += (Text.empty() ? "" : " ") + name(Value).str();
  return Text;
}

Cell cellOf(ArrayRef<Lowering> Met) {
  Cell C{Met.empty() ? "-" : ""};
  for (Lowering L : Met) {
    C.Text += Letters[static_cast<unsigned>(L)];
    C.Colour = colourOf(L);
  }
  return C;
}

void printGrid(const Report &R, raw_ostream &OS) {
  std::vector<std::string> Archs = R.archs();
  using Section = std::tuple<Spelling, Mode, Space>;
  std::map<std::tuple<Section, Op, Type>, Verdicts> Cells;
  for (const Site &S : R.Sites) {
    Case C = Case::fromId(S.CaseId).value_or(Case());
    Verdicts &Row = Cells[{{C.Spelled, C.Flags, C.Memory}, C.Operation, C.Ty}];
    Row.resize(Archs.size());
    std::vector<Lowering> &Met = Row[find(Archs, S.Arch) - Archs.begin()];
    if (auto At = lower_bound(Met, S.Lowering); At == Met.end() || *At != S.Lowering)
      Met.insert(At, S.Lowering);
  }

  // Fold types that agree, then operations that agree on those types.
  std::map<std::tuple<Section, Op, Verdicts>, Set<Type>> ByOp;
  for (const auto &[Key, Row] : Cells)
    ByOp[{std::get<0>(Key), std::get<1>(Key), Row}].insert(std::get<2>(Key));
  std::map<std::tuple<Section, std::vector<Type>, Verdicts>, std::pair<Set<Op>, Set<Type>>> Folded;
  for (const auto &[Key, Types] : ByOp) {
    auto &[Ops, Same] = Folded[{std::get<0>(Key), Types.values(), std::get<2>(Key)}];
    Ops.insert(std::get<1>(Key));
    Same = Types;
  }

  std::vector<std::vector<Cell>> Table = {{{"operation"}, {"type"}}};
  for (const std::string &Arch : Archs)
    Table[0].push_back({Arch});
  std::optional<Section> Current;
  for (const auto &[Key, What] : Folded) {
    if (std::exchange(Current, std::get<0>(Key)) != std::get<0>(Key)) {
      auto [Spelled, Flags, Memory] = *Current;
      std::string Title = name(Spelled).str() + " spelling";
      if (Memory != Space::Unknown)
        Title += ", " + name(Memory).str() + " memory";
      Table.push_back({{Flags == Mode::Default ? Title : Title + ", " + modeFlag(Flags).str()}});
    }
    Table.push_back({{"  " + list(What.first)}, {list(What.second)}});
    for (const std::vector<Lowering> &Met : std::get<2>(Key))
      Table.back().push_back(cellOf(Met));
  }
  printTable(Table, OS);
  OS << '\n' << Legend << '\n';
}

} // namespace

void printMatrixText(const Report &R, Set<Listing> Show, raw_ostream &OS) {
  if (!Show.empty()) {
    for (const Site &S : R.Sites) {
      OS << printable(S.CaseId) << (S.Reason.empty() ? "" : ": ") << printable(S.Reason) << '\n';
      printListings(S, Show, OS);
      OS << '\n';
    }
  } else if (!R.Sites.empty()) {
    printGrid(R, OS);
  }
  printFindings(R, OS);
  printTotals(R, OS);
  OS << counted(R.Sites.size(), "verdict") << " from " << printable(R.about("compiler")) << ".\n";
}

} // namespace atomcheck
