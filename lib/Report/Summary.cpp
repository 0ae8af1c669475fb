#include "Report/Summary.h"

#include "Report/Text.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"

#include <map>

using namespace llvm;

namespace atomcheck {
namespace {

constexpr size_t MaxRows = 12, MaxListedSites = 100, MaxNameLength = 70;

using Table = std::vector<std::vector<Cell>>;

/// The sites that share a row.
struct Tally {
  std::map<Lowering, size_t> Counts;
  size_t Loops = 0, Sites = 0, Instructions = 0;
  DenseSet<StringRef> Kernels, Archs;

  void add(const Site &S) {
    ++Counts[S.Lowering];
    Loops += S.loops();
    ++Sites;
    Instructions += S.Instructions.size();
    Kernels.insert(S.Kernel);
    Archs.insert(S.Arch);
  }
};

/// The name that the instances of a template share: no result type, arguments or parameters.
std::string familyOf(StringRef Kernel) {
  std::string Name;
  for (int Depth = 0; !Kernel.empty(); Kernel = Kernel.drop_front()) {
    if (!Depth && Kernel.consume_front("(anonymous namespace):"))
      continue;
    char C = Kernel.front();
    if (!Depth && C == '(' && !Name.empty())
      break;
    Depth += (C == '<') - (C == '>');
    if (!Depth && C == ' ' && !Name.starts_with('('))
      Name.clear();
    else if (!Depth && C != '>')
      Name += C;
  }
  return Name.size() > MaxNameLength ? "..." + Name.substr(Name.size() - MaxNameLength + 3) : Name;
}

class Summary {
public:
  Summary(const Report &R, raw_ostream &OS) : R(R), OS(OS), Archs(R.archs()) {
    Set<Lowering> Met;
    for (const Site &S : R.Sites)
      Met.insert(S.Lowering);
    Lowerings = Met.values();
    if (Met.has(Lowering::Unknown))
      std::rotate(Lowerings.begin(), Lowerings.begin() + 1, Lowerings.end());
  }

  void printTargets() {
    StringMap<Tally> ByArch;
    for (const Site &S : R.Sites)
      ByArch[S.Arch].add(S);
    Table Rows = {heading("target")};
    Rows[0].push_back({"instructions"});
    for (const std::string &Arch : Archs) {
      Rows.push_back(row(Arch, ByArch[Arch]));
      Rows.back().push_back({utostr(ByArch[Arch].Instructions)});
    }
    printTable(Rows, OS);
    OS << '\n';
  }

  /// The groups with the most loops, then with the most sites. One alone tells nothing.
  void printTop(StringRef Noun, function_ref<std::string(const Site &)> GroupOf) {
    std::map<std::string, Tally> Groups;
    for (const Site &S : R.Sites)
      Groups[GroupOf(S)].add(S);
    if (Groups.size() < 2)
      return;
    std::vector<const std::pair<const std::string, Tally> *> Ranked;
    for (const auto &Group : Groups)
      Ranked.push_back(&Group);
    stable_sort(Ranked, [](const auto *A, const auto *B) {
      return std::tie(A->second.Loops, A->second.Sites) >
             std::tie(B->second.Loops, B->second.Sites);
    });
    Table Rows = {heading(Noun)};
    if (Archs.size() > 1)
      Rows[0].push_back({"targets"});
    for (const auto *Group : ArrayRef(Ranked).take_front(MaxRows)) {
      Rows.push_back(row(Group->first, Group->second));
      if (Archs.size() > 1)
        Rows.back().push_back({targetsOf(Group->second)});
    }
    printTable(Rows, OS);
    if (Ranked.size() > MaxRows)
      OS << "and " << Ranked.size() - MaxRows << " more\n";
    OS << '\n';
  }

private:
  std::vector<Cell> heading(StringRef Noun) const {
    std::vector<Cell> Row = {{Noun.str()}, {"kernels"}};
    for (Lowering L : Lowerings)
      Row.push_back({name(L).str()});
    return Row;
  }

  std::vector<Cell> row(StringRef Name, const Tally &T) const {
    std::vector<Cell> Row = {{Name.str()}, {utostr(T.Kernels.size())}};
    for (Lowering L : Lowerings) {
      auto Found = T.Counts.find(L);
      Row.push_back(Found == T.Counts.end() ? Cell{"-"} : Cell{utostr(Found->second), colourOf(L)});
    }
    return Row;
  }

  std::string targetsOf(const Tally &T) const {
    if (T.Archs.size() == Archs.size())
      return "all";
    if (T.Archs.size() > 3)
      return utostr(T.Archs.size()) + " of " + utostr(Archs.size());
    return join(make_filter_range(Archs, [&](StringRef A) { return T.Archs.contains(A); }), ", ");
  }

  const Report &R;
  raw_ostream &OS;
  std::vector<std::string> Archs;
  std::vector<Lowering> Lowerings;
};

} // namespace

void printBinaryText(const Report &R, Set<Listing> Show, bool All, raw_ostream &OS) {
  OS << printable(R.about("binaries")) << ": " << counted(R.Sites.size(), "site") << "\n";
  std::vector<std::string> Archs = R.archs();
  SmallVector<StringRef> Without;
  R.about("targets").split(Without, ", ", -1, /*KeepEmpty=*/false);
  erase_if(Without, [&](StringRef Arch) { return is_contained(Archs, Arch); });
  if (!Without.empty())
    OS << "No site on " << printable(join(Without, ", ")) << "\n";
  OS << '\n';
  Summary Parts(R, OS);
  if (!R.Sites.empty())
    Parts.printTargets();
  bool IsLong = R.Sites.size() > MaxListedSites;
  if (IsLong) {
    Parts.printTop("file", [](const Site &S) { return sys::path::filename(S.Input).str(); });
    Parts.printTop("atomic", [](const Site &S) { return S.describe(); });
    Parts.printTop("line", [](const Site &S) {
      const Frame *At = S.userFrame();
      return At ? (sys::path::filename(At->File) + ":" + Twine(At->Line)).str() : "(none)";
    });
    std::pair<StringRef, std::string> Last;
    Parts.printTop("template or kernel", [&](const Site &S) {
      if (Last.first != S.Kernel)
        Last = {S.Kernel, familyOf(S.Kernel)};
      return Last.second;
    });
  }
  if (!IsLong || All || !Show.empty())
    return printInspectText(R, Show, OS);
  printFindings(R, OS);
  if (!R.Errors.empty())
    OS << "Incomplete: " << counted(R.Errors.size(), "input") << " failed.\n";
  OS << "--kernel TEXT narrows this, --all lists every site, and --format html lets you browse.\n";
}

} // namespace atomcheck
