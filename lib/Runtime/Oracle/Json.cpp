#include "Runtime/Oracle/Json.h"

#include "Support/Strings.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace atomcheck::runtime {

static json::Value toJSON(const Failure &F) {
  return json::Object{{"kind", name(F.Kind)},
                      {"summary", jsonText(F.Summary)},
                      {"trace", jsonText(F.Trace)},
                      {"replay", jsonText(F.Replay)}};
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
  return json::Object{{"name", jsonText(V.Name)}, {"device", V.Device},  {"status", name(V.Status)},
                      {"note", jsonText(V.Note)}, {"trials", V.Trials},  {"schedules", V.Schedules},
                      {"failures", V.Failures},   {"timings", V.Timings}};
}

bool fromJSON(const json::Value &J, Verdict &V, json::Path P) {
  json::ObjectMapper M(J, P);
  return M && M.map("name", V.Name) && M.map("device", V.Device) &&
         mapName(J, "status", V.Status, P) && M.map("note", V.Note) && M.map("trials", V.Trials) &&
         M.map("schedules", V.Schedules) && M.map("failures", V.Failures) &&
         M.map("timings", V.Timings);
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

} // namespace atomcheck::runtime
