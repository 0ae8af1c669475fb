// Plans and reports as JSON, both ways.
#include "llvm/Support/JSON.h"
#include "Model/Error.h"
#include "Model/Target.h"
#include "Runtime/Plan.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace atomcheck::runtime {

constexpr int Schema = 1;

/// Reads a field that is stored by its name.
template <class T>
static bool mapName(const json::Value &J, StringLiteral Key, T &Into, json::Path P,
                    std::optional<T> (*Parse)(StringRef) = parse<T>) {
  std::optional<T> Found = Parse(J.getAsObject()->getString(Key).value_or(""));
  if (!Found)
    P.field(Key).report("unknown name");
  Into = Found.value_or(Into);
  return Found.has_value();
}

/// Paths and diagnostics need not be UTF-8, which JSON must be.
static std::string text(StringRef Bytes) {
  return json::isUTF8(Bytes) ? Bytes.str() : json::fixUTF8(Bytes);
}

static json::Value toJSON(const Failure &F) {
  return json::Object{{"kind", name(F.Kind)},
                      {"summary", text(F.Summary)},
                      {"trace", text(F.Trace)},
                      {"replay", text(F.Replay)}};
}

static bool fromJSON(const json::Value &J, Failure &F, json::Path P) {
  json::ObjectMapper M(J, P);
  return M && mapName(J, "kind", F.Kind, P) && M.map("summary", F.Summary) &&
         M.map("trace", F.Trace) && M.map("replay", F.Replay);
}

static json::Value toJSON(const Timing &T) {
  return json::Object{{"addresses", T.Addresses}, {"updates", T.Updates}, {"ms", T.Milliseconds}};
}

static bool fromJSON(const json::Value &J, Timing &T, json::Path P) {
  json::ObjectMapper M(J, P);
  return M && M.map("addresses", T.Addresses) && M.map("updates", T.Updates) &&
         M.map("ms", T.Milliseconds);
}

json::Value toJSON(const Verdict &V) {
  return json::Object{{"name", text(V.Name)},   {"device", V.Device},  {"status", name(V.Is)},
                      {"note", text(V.Note)},   {"trials", V.Trials},  {"schedules", V.Schedules},
                      {"failures", V.Failures}, {"timings", V.Timings}};
}

bool fromJSON(const json::Value &J, Verdict &V, json::Path P) {
  json::ObjectMapper M(J, P);
  return M && M.map("name", V.Name) && M.map("device", V.Device) && mapName(J, "status", V.Is, P) &&
         M.map("note", V.Note) && M.map("trials", V.Trials) && M.map("schedules", V.Schedules) &&
         M.map("failures", V.Failures) && M.map("timings", V.Timings);
}

void RunReport::printJson(raw_ostream &OS) const {
  json::Object Counts;
  for (Status S : {Status::Passed, Status::Failed, Status::Known, Status::NotRun})
    Counts[name(S)] = count(S);
  OS << formatv("{0:2}\n", json::Value(json::Object{{"schema", Schema},
                                                    {"compiler", Compiler},
                                                    {"counts", std::move(Counts)},
                                                    {"notes", Notes},
                                                    {"verdicts", Verdicts}}));
}

bool fromJSON(const json::Value &J, RunReport &R, json::Path P) {
  json::ObjectMapper M(J, P);
  return M && M.map("notes", R.Notes) && M.map("verdicts", R.Verdicts);
}

static Names enumNames(Flush) {
  static constexpr StringLiteral All[] = {"nowhere", "global", "everywhere"};
  return All;
}

static json::Value toJSON(const PlanEntry &E) {
  json::Object O{{"name", text(E.Name)}, {"arch", E.Arch}};
  if (!E.Withheld.empty()) {
    O["withheld"] = text(E.Withheld);
    return O;
  }
  const Subject &S = E.What;
  O["module"] = E.Module;
  O["kernel"] = E.Kernel;
  O["op"] = name(S.Operation);
  O["type"] = S.Ty.name();
  O["space"] = name(S.Memory);
  O["scope"] = name(S.Reach);
  O["returns"] = S.Returns;
  O["uniform"] = S.Uniform;
  O["nan_neighbours"] = S.NaNNeighbours;
  O["may_flush"] = name(S.MayFlush);
  if (!E.Known.Summary.empty()) {
    O["known_fault"] = E.Known.Summary;
    O["known_kind"] = name(E.Known.Kind);
  }
  return O;
}

static bool fromJSON(const json::Value &J, PlanEntry &E, json::Path P) {
  json::ObjectMapper M(J, P);
  Subject &S = E.What;
  if (!M || !M.map("name", E.Name) || !M.map("arch", E.Arch) ||
      !M.mapOptional("withheld", E.Withheld))
    return false;
  if (!findTarget(E.Arch)) {
    P.field("arch").report("unknown target");
    return false;
  }
  if (!E.Withheld.empty())
    return true;
  if (!M.map("module", E.Module) || !M.map("kernel", E.Kernel) ||
      !mapName(J, "op", S.Operation, P) || !mapName(J, "type", S.Ty, P, Shape::parse) ||
      !mapName(J, "space", S.Memory, P) || !mapName(J, "scope", S.Reach, P) ||
      !M.map("returns", S.Returns) || !M.map("uniform", S.Uniform) ||
      !M.map("nan_neighbours", S.NaNNeighbours) || !mapName(J, "may_flush", S.MayFlush, P))
    return false;
  if (!M.mapOptional("known_fault", E.Known.Summary) ||
      (!E.Known.Summary.empty() && !mapName(J, "known_kind", E.Known.Kind, P)))
    return false;
  if (!isDefined(S.Operation, S.Ty))
    P.field("op").report("no such operation on this type");
  return isDefined(S.Operation, S.Ty);
}

static bool fromJSON(const json::Value &J, Plan &Read, json::Path P) {
  json::ObjectMapper M(J, P);
  if (M && J.getAsObject()->getInteger("schema") != Schema) {
    P.field("schema").report("written by another version of atomcheck");
    return false;
  }
  return M && M.map("compiler", Read.Compiler) && M.map("seed", Read.Seed) &&
         M.map("helpers", Read.OfHelpers) && M.map("kernels", Read.Entries);
}

Expected<Plan> Plan::load(StringRef Folder) {
  std::string Path = (Folder + "/" + FileName).str();
  ErrorOr<std::unique_ptr<MemoryBuffer>> File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  StringRef Text = (*File)->getBuffer();
  Text.consume_front("\xef\xbb\xbf");
  Expected<Plan> Read = json::parse<Plan>(Text, "plan");
  if (!Read)
    return createFileError(Path, Read.takeError());
  return Read;
}

std::string Plan::json() const {
  return formatv("{0:1}\n", json::Value(json::Object{{"schema", Schema},
                                                     {"compiler", Compiler},
                                                     {"seed", Seed},
                                                     {"helpers", OfHelpers},
                                                     {"kernels", Entries}}));
}

} // namespace atomcheck::runtime
