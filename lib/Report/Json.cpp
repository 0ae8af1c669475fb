// One site or finding to a line, so that a stored report reads well in version control.
#include "Report/Json.h"

#include "Support/Strings.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace atomcheck {

namespace {

template <class Range, class Print>
void array(json::OStream &J, StringRef Key, const Range &Items, Print Each) {
  J.attributeArray(Key, [&] {
    for (const auto &Item : Items)
      Each(Item);
  });
}

void strings(json::OStream &J, StringRef Key, const std::vector<std::string> &Items) {
  array(J, Key, Items, [&](StringRef Item) { J.value(jsonText(Item)); });
}

void optional(json::OStream &J, StringRef Key, StringRef Text) {
  if (!Text.empty())
    J.attribute(Key, jsonText(Text));
}

template <class E> void ifKnown(json::OStream &J, StringRef Key, E Value) {
  if (Value != E::Unknown)
    J.attribute(Key, name(Value));
}

void fields(json::OStream &J, const Frame &F) {
  J.attribute("file", jsonText(F.File));
  J.attribute("line", F.Line);
  J.attribute("column", F.Column);
  if (F.inWrapperHeader())
    J.attribute("author", name(F.Author));
}

void fields(json::OStream &J, const Site &S) {
  J.attribute("arch", jsonText(S.Arch));
  optional(J, "input", S.Input);
  optional(J, "case", S.CaseId);
  J.attribute("kernel", jsonText(S.Kernel));
  array(J, "frames", S.Where, [&](const Frame &F) { J.object([&] { fields(J, F); }); });
  optional(J, "code", S.Code);
  J.attribute("op", name(S.Operation));
  J.attribute("type", name(S.Ty));
  J.attribute("space", name(S.Memory));
  J.attribute("scope", name(S.Scope));
  J.attribute("ordering", name(S.Order));
  J.attribute("lowering", name(S.Lowering));
  J.attribute("origin", S.loops() ? json::Value(name(S.Origin)) : nullptr);
  strings(J, "instructions", S.Instructions);
  if (!S.Paths.empty())
    array(J, "paths", S.Paths, [&](const SitePath &P) {
      J.object([&] {
        J.attribute("space", name(P.Memory));
        J.attribute("lowering", name(P.Lowering));
      });
    });
  ifKnown(J, "emitted_type", S.EmittedType);
  ifKnown(J, "emitted_scope", S.EmittedScope);
  ifKnown(J, "emitted_ordering", S.EmittedOrder);
  ifKnown(J, "expected", S.Expected);
  ifKnown(J, "cause", S.Cause);
  J.attribute("reason", jsonText(S.Reason));
  array(J, "fixes", S.Fixes, [&](const Fix &F) {
    J.object([&] {
      J.attribute("change", jsonText(F.Change));
      J.attribute("cost", jsonText(F.Cost));
    });
  });
  if (S.InRuntime)
    J.attribute("runtime", true);
  if (S.Declared)
    J.attribute("declared", true);
  if (any_of(S.Listings, [](StringRef Text) { return !Text.empty(); }))
    J.attributeObject("listings", [&] {
      for (auto [Name, Text] : zip(enumNames(Listing()), S.Listings))
        optional(J, Name, Text);
    });
}

void fields(json::OStream &J, const Finding &F) {
  J.attribute("rule", jsonText(F.Rule));
  J.attribute("level", name(F.Level));
  J.attribute("message", jsonText(F.Message));
  fields(J, F.At);
  optional(J, "code", F.Code);
  strings(J, "archs", F.Archs);
}

void fields(json::OStream &J, const Omission &O) {
  J.attribute("input", jsonText(O.Input));
  J.attribute("arch", jsonText(O.Arch));
  J.attribute("message", jsonText(O.Message));
}

void fields(json::OStream &J, const Change &C) {
  J.attribute("trend", name(C.Trend));
  J.attribute("cause", name(C.Kind));
  J.attribute("from", C.From);
  J.attribute("to", C.To);
  array(J, "sites", C.Sites, [&](const auto &Pair) {
    J.object([&] {
      if (Pair.first)
        J.attributeObject("old", [&] { fields(J, *Pair.first); });
      if (Pair.second)
        J.attributeObject("new", [&] { fields(J, *Pair.second); });
    });
  });
}

template <class T> void lines(json::OStream &J, StringRef Key, const std::vector<T> &Items) {
  array(J, Key, Items, [&](const T &Item) {
    J.rawValue([&](raw_ostream &OS) {
      json::OStream Line(OS);
      Line.object([&] { fields(Line, Item); });
    });
  });
}

void toolchain(json::OStream &J, StringRef Key, const Report &R) {
  J.attributeObject(Key, [&] {
    for (const auto &[Name, Value] : R.Toolchain)
      J.attribute(Name, jsonText(Value));
  });
}

void document(raw_ostream &OS, function_ref<void(json::OStream &)> Contents) {
  json::OStream J(OS, 1);
  J.object([&] {
    J.attribute("schema", SchemaVersion);
    Contents(J);
  });
  OS << '\n';
}

} // namespace

void printJson(const Report &R, raw_ostream &OS) {
  document(OS, [&](json::OStream &J) {
    toolchain(J, "toolchain", R);
    lines(J, "sites", R.Sites);
    lines(J, "findings", R.Findings);
    lines(J, "errors", R.Errors);
    lines(J, "skipped", R.Skips);
  });
}

void printJson(const Diff &D, raw_ostream &OS) {
  document(OS, [&](json::OStream &J) {
    toolchain(J, "old", *D.Old);
    toolchain(J, "new", *D.New);
    J.attribute("compared", D.Compared);
    lines(J, "changes", D.Changes);
  });
}

} // namespace atomcheck
