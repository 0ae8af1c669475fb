// The page is a fixed shell (page/) and the report as data, which its script shows as text. Sites
// are rows of indices into one table of strings. Listings are compressed in blocks, which the page
// unpacks only when it shows one.
#include "Report/Html.h"

#include "Catalogue/Catalogue.h"
#include "Report/Page.inc"
#include "Report/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/SHA256.h"

using namespace llvm;

namespace atomcheck {
namespace {

constexpr size_t ListingsPerBlock = 256;

class StringTable {
public:
  /// The empty string is 0.
  StringTable() { indexOf(""); }

  unsigned indexOf(StringRef Text) {
    auto [Entry, IsNew] = Indices.try_emplace(Text, All.size());
    if (IsNew)
      All.push_back(Entry->first());
    return Entry->second;
  }

  std::vector<StringRef> All;

private:
  StringMap<unsigned> Indices;
};

template <class E> StringRef ifKnown(E Value) { return Value == E::Unknown ? "" : name(Value); }

template <class Range, class Describe> std::string linesOf(const Range &Items, Describe Each) {
  return join(map_range(Items, Each), "\n");
}

std::string placeOf(const Frame &F) { return F.Line ? F.File + ":" + utostr(F.Line) : F.File; }

void forEachField(const Site &S, function_ref<void(StringRef, StringRef)> Field) {
  std::optional<Case> Cell = Case::fromId(S.CaseId);
  Field("arch", S.Arch);
  Field("input", S.Input);
  Field("case", S.CaseId);
  Field("kernel", S.Kernel);
  Field("place", S.Where.empty() || Cell ? "" : placeOf(*S.userFrame()));
  Field("frames", Cell ? "" : linesOf(S.Where, placeOf));
  Field("code", S.Code);
  Field("op", name(S.Operation));
  Field("type", ifKnown(S.Ty));
  // The rows of a matrix go by what was asked for.
  Field("space", ifKnown(Cell ? Cell->Memory : S.Memory));
  Field("scope", ifKnown(S.Scope));
  Field("ordering", ifKnown(S.Order));
  Field("spelling", Cell ? name(Cell->Spelled) : "");
  Field("usage", Cell ? name(Cell->Use) : "");
  Field("mode", Cell ? name(Cell->Flags) : "");
  Field("lowering", name(S.Lowering));
  Field("origin", S.loops() ? name(S.Origin) : "");
  Field("expected", ifKnown(S.Expected));
  Field("emitted",
        StringRef(join_items(" ", ifKnown(S.EmittedScope), ifKnown(S.EmittedOrder))).trim());
  Field("instructions", join(S.Instructions, "\n"));
  Field("paths", linesOf(S.Paths, [](const SitePath &P) {
          return join_items(": ", name(P.Memory), name(P.Lowering));
        }));
  Field("reason", S.Reason);
  Field("fixes", linesOf(S.Fixes, describeFix));
}

void printStrings(json::OStream &J, ArrayRef<StringRef> Strings) {
  J.array([&] {
    for (StringRef Text : Strings)
      J.value(jsonText(Text));
  });
}

std::string jsonOf(function_ref<void(json::OStream &)> Print) {
  std::string Text;
  raw_string_ostream OS(Text);
  json::OStream J(OS);
  Print(J);
  return Text;
}

/// JSON has `<` in strings alone, and without it nothing can end the element.
void printData(StringRef Attributes, StringRef Data, raw_ostream &OS) {
  OS << "<script type=\"application/json\" " << Attributes << ">";
  interleave(split(Data, '<'), OS, "\\u003c");
  OS << "</script>\n";
}

class Page {
public:
  /// Returns its row.
  int add(const Site &S) {
    forEachField(S, [&](StringRef, StringRef Value) { Cells.push_back(Strings.indexOf(Value)); });
    for (StringRef Text : S.Listings)
      Cells.push_back(Listings.indexOf(Text));
    return Rows++;
  }

  /// `More` prints the attributes that depend on the kind of report.
  void print(StringRef Kind, function_ref<void(json::OStream &)> More, raw_ostream &OS) {
    auto Digest = [](StringRef Text) {
      return "'sha256-" + encodeBase64(SHA256::hash(arrayRefFromStringRef(Text))) + "'";
    };
    OS << "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
       << "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; script-src "
       << Digest(PageScript) << "; style-src " << Digest(PageStyle) << "\">\n"
       << "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
       << "<title>atomcheck " << Kind << "</title>\n<style>" << PageStyle << "</style>\n"
       << PageBody;
    printData("id=\"report\"", jsonOf([&](json::OStream &J) {
                J.object([&] {
                  J.attribute("kind", Kind);
                  More(J);
                  printSites(J);
                });
              }),
              OS);
    for (ArrayRef<StringRef> Rest = Listings.All; !Rest.empty();) {
      ArrayRef<StringRef> Block = Rest.take_front(ListingsPerBlock);
      printBlock(jsonOf([&](json::OStream &J) { printStrings(J, Block); }), OS);
      Rest = Rest.drop_front(Block.size());
    }
    OS << "<script>" << PageScript << "</script>\n</html>\n";
  }

private:
  void printSites(json::OStream &J) {
    J.attributeArray("fields", [&] {
      forEachField(Site(), [&](StringRef Name, StringRef) { J.value(Name); });
      for (StringRef Name : enumNames(Listing()))
        J.value(Name);
    });
    J.attribute("listingsPerBlock", ListingsPerBlock);
    J.attributeBegin("strings");
    printStrings(J, Strings.All);
    J.attributeEnd();
    J.attributeArray("cells", [&] {
      for (unsigned Index : Cells)
        J.value(Index);
    });
  }

  static void printBlock(StringRef Json, raw_ostream &OS) {
    if (!compression::zlib::isAvailable())
      return printData("class=\"listings\"", Json, OS);
    SmallVector<uint8_t, 0> Packed;
    compression::zlib::compress(arrayRefFromStringRef(Json), Packed, /*Level=*/3);
    printData("class=\"listings\"", "\"" + encodeBase64(Packed) + "\"", OS);
  }

  StringTable Strings, Listings;
  std::vector<unsigned> Cells;
  int Rows = 0;
};

json::Array toolchainOf(const Report &R) {
  json::Array All;
  for (const auto &[Key, Value] : R.Toolchain)
    All.push_back(json::Array{jsonText(Key), jsonText(Value)});
  return All;
}

json::Array archsOf(const Report &R) { return json::Array(map_range(R.archs(), jsonText)); }

/// Each is a level, a place, a message and a line of code.
json::Array notesOf(const Report &R) {
  json::Array All;
  for (const Omission &O : R.Errors)
    All.push_back(json::Array{"not done", "", jsonText(describeOmission(O)), ""});
  for (const Finding &F : R.Findings)
    All.push_back(json::Array{name(F.Level), jsonText(placeOf(F.At)),
                              jsonText(describeFinding(F) + " [" + F.Rule + "]"),
                              jsonText(F.Code)});
  for (const Omission &O : R.Skips)
    All.push_back(json::Array{"skipped", "", jsonText(describeOmission(O)), ""});
  return All;
}

} // namespace

void printHtml(const Report &R, raw_ostream &OS) {
  Page P;
  for (const Site &S : R.Sites)
    P.add(S);
  auto More = [&](json::OStream &J) {
    J.attribute("toolchain", toolchainOf(R));
    J.attribute("archs", archsOf(R));
    J.attribute("notes", notesOf(R));
  };
  P.print(R.isMatrix() ? "matrix" : "inspect", More, OS);
}

void printHtml(const Diff &D, raw_ostream &OS) {
  Page P;
  auto More = [&](json::OStream &J) {
    J.attribute("oldToolchain", toolchainOf(*D.Old));
    J.attribute("toolchain", toolchainOf(*D.New));
    J.attribute("archs", archsOf(*D.New));
    J.attribute("notes", notesOf(*D.New));
    J.attribute("compared", D.Compared);
    // Each is a trend, a cause, from, to, and the rows of old and new sites; -1 stands for none.
    J.attributeArray("changes", [&] {
      for (const Change &C : D.Changes) {
        json::Array Rows;
        for (auto [Old, New] : C.Sites)
          for (const Site *S : {Old, New})
            Rows.push_back(S ? P.add(*S) : -1);
        J.value(json::Array{name(C.Trend), name(C.Kind), C.From, C.To, std::move(Rows)});
      }
    });
  };
  P.print("diff", More, OS);
}

} // namespace atomcheck
