// Reads a report back, for a diff, a baseline, a merge or the cache.
#include "Report/Json.h"
#include "Report/Migration.h"
#include "Support/Error.h"
#include "Support/Strings.h"
#include "Support/Workers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace atomcheck {

template <class E>
  requires requires { enumNames(E()); }
static bool fromJSON(const json::Value &V, E &Out, json::Path P) {
  std::optional<E> Value = V.getAsNull() ? E() : parse<E>(V.getAsString().value_or(""));
  if (!Value)
    P.report("unknown value");
  Out = Value.value_or(E());
  return Value.has_value();
}

static bool readFrame(json::ObjectMapper &O, Frame &F) {
  uint64_t Line = 0, Column = 0;
  bool Read = O && O.map("file", F.File) && O.map("line", Line) &&
              O.mapOptional("column", Column) && O.mapOptional("author", F.Author);
  F.Line = Line;
  F.Column = Column;
  return Read;
}

static bool fromJSON(const json::Value &V, Frame &F, json::Path P) {
  json::ObjectMapper O(V, P);
  return readFrame(O, F);
}

static bool fromJSON(const json::Value &V, SitePath &Path, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("space", Path.Memory) && O.map("lowering", Path.Lowering);
}

static bool fromJSON(const json::Value &V, Fix &F, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("change", F.Change) && O.map("cost", F.Cost);
}

static bool fromJSON(const json::Value &V, Site &S, json::Path P) {
  json::ObjectMapper O(V, P);
  std::map<std::string, std::string> Listings;
  bool Read = O && O.map("arch", S.Arch) && O.map("kernel", S.Kernel) && O.map("frames", S.Where) &&
              O.map("lowering", S.Lowering) && O.mapOptional("input", S.Input) &&
              O.mapOptional("case", S.CaseId) && O.mapOptional("code", S.Code) &&
              O.mapOptional("op", S.Operation) && O.mapOptional("type", S.Ty) &&
              O.mapOptional("space", S.Memory) && O.mapOptional("scope", S.Scope) &&
              O.mapOptional("ordering", S.Order) && O.mapOptional("origin", S.Origin) &&
              O.mapOptional("instructions", S.Instructions) && O.mapOptional("paths", S.Paths) &&
              O.mapOptional("emitted_type", S.EmittedType) &&
              O.mapOptional("emitted_scope", S.EmittedScope) &&
              O.mapOptional("emitted_ordering", S.EmittedOrder) &&
              O.mapOptional("expected", S.Expected) && O.mapOptional("cause", S.Cause) &&
              O.mapOptional("reason", S.Reason) && O.mapOptional("fixes", S.Fixes) &&
              O.mapOptional("runtime", S.InRuntime) && O.mapOptional("declared", S.Declared) &&
              O.mapOptional("listings", Listings);
  for (auto &[Name, Text] : Listings)
    if (std::optional<Listing> Which = parse<Listing>(Name))
      S.listing(*Which) = std::move(Text);
  return Read;
}

static bool fromJSON(const json::Value &V, Finding &F, json::Path P) {
  json::ObjectMapper O(V, P);
  return readFrame(O, F.At) && O.map("rule", F.Rule) && O.map("level", F.Level) &&
         O.map("message", F.Message) && O.mapOptional("code", F.Code) && O.map("archs", F.Archs);
}

static bool fromJSON(const json::Value &V, Omission &Item, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("input", Item.Input) && O.map("arch", Item.Arch) &&
         O.map("message", Item.Message);
}

namespace {

/// A parsed document takes ten times the room of its text, so sites are parsed one at a time.
struct Outline {
  /// The document with a 0 in place of each site.
  std::string Rest;
  std::vector<StringRef> Sites;
};

Expected<Outline> outlineOf(StringRef Text) {
  // LLVM's parser recurses, and a report nests five levels deep.
  constexpr int MaxDepth = 64, SiteDepth = 2;
  Outline Result;
  StringRef Key;
  size_t Copied = 0, Start = 0;
  int Depth = 0;
  for (size_t I = 0; I < Text.size(); ++I) {
    if (char C = Text[I]; C == '"') {
      size_t Open = I++;
      while (I < Text.size() && Text[I] != '"')
        I += Text[I] == '\\' ? 2 : 1;
      Key = Depth == 1 ? Text.slice(Open + 1, I) : Key;
    } else if (C == '[' || C == '{') {
      Start = Depth == SiteDepth ? I : Start;
      if (++Depth > MaxDepth)
        return fail("not an atomcheck report: it nests too deeply");
    } else if ((C == ']' || C == '}') && --Depth == SiteDepth && Key == "sites") {
      Result.Sites.push_back(Text.slice(Start, I + 1));
      (Result.Rest += Text.slice(std::exchange(Copied, I + 1), Start)) += '0';
    }
  }
  Result.Rest += Text.substr(Copied);
  return Result;
}

Error readSites(ArrayRef<StringRef> Texts, std::vector<Site> &Sites) {
  constexpr size_t PerTask = 4096;
  Sites.resize(Texts.size());
  std::vector<std::string> Problems(divideCeil(Texts.size(), PerTask));
  forEachInParallel(Problems.size(), 0, "parts of the report read", [&](size_t Task) {
    for (size_t I = Task * PerTask;
         I < std::min(Texts.size(), (Task + 1) * PerTask) && Problems[Task].empty(); ++I)
      if (Error E = json::parse<Site>(Texts[I], "site").moveInto(Sites[I]))
        Problems[Task] = "site " + utostr(I + 1) + " is damaged: " + toString(std::move(E));
  });
  auto First = find_if(Problems, [](StringRef Problem) { return !Problem.empty(); });
  return First == Problems.end() ? Error::success() : fail(*First);
}

} // namespace

Expected<Report> parseReport(StringRef Text) {
  Outline Parts;
  if (Error E = outlineOf(withoutByteOrderMark(Text)).moveInto(Parts))
    return E;
  Expected<json::Value> Document = json::parse(Parts.Rest);
  if (!Document)
    return fail("not JSON: " + toString(Document.takeError()));
  json::Path::Root Root("report");
  json::ObjectMapper O(*Document, Root);
  int Schema = 0;
  if (O && O.map("schema", Schema) && Schema != SchemaVersion)
    return fail("its schema is " + Twine(Schema) + ", and this atomcheck reads schema " +
                Twine(SchemaVersion) + (Schema > SchemaVersion ? "; upgrade atomcheck" : ""));
  Report R;
  std::map<std::string, std::string> Toolchain;
  std::vector<int> Sites;
  if (!Schema || !O.map("toolchain", Toolchain) || !O.map("sites", Sites) ||
      !O.map("findings", R.Findings) || !O.mapOptional("errors", R.Errors) ||
      !O.mapOptional("skipped", R.Skips))
    return fail("not an atomcheck report: " + toString(Root.getError()));
  if (Sites.size() != Parts.Sites.size())
    return fail("not an atomcheck report: a site is not an object");
  if (Error E = readSites(Parts.Sites, R.Sites))
    return E;
  R.Toolchain.insert(Toolchain.begin(), Toolchain.end());
  migrate(R);
  return R;
}

} // namespace atomcheck
