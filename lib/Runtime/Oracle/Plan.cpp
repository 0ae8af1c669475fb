// A plan as JSON, both ways.
#include "Runtime/Oracle/Plan.h"

#include "Model/Target.h"
#include "Runtime/Oracle/Json.h"
#include "Support/Files.h"
#include "Support/Strings.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace atomcheck::runtime {

static Names enumNames(Flush) {
  static constexpr StringLiteral All[] = {"nowhere", "global", "everywhere"};
  return All;
}

static json::Value toJSON(const PlanEntry &E) {
  json::Object O{{"name", jsonText(E.Name)}, {"arch", E.Arch}};
  if (!E.Withheld.empty()) {
    O["withheld"] = jsonText(E.Withheld);
    return O;
  }
  const Subject &S = E.Subject;
  O["module"] = E.Module;
  O["kernel"] = E.Kernel;
  O["op"] = name(S.Operation);
  O["type"] = S.Ty.name();
  O["space"] = name(S.Memory);
  O["scope"] = name(S.Scope);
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
  Subject &S = E.Subject;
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
      !mapName(J, "space", S.Memory, P) || !mapName(J, "scope", S.Scope, P) ||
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
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  Expected<Plan> Read = json::parse<Plan>(withoutByteOrderMark(*Text), "plan");
  if (!Read)
    return createFileError(Path, Read.takeError());
  return Read;
}

Error Plan::save(StringRef Folder) const {
  Plan Older = expectedToOptional(load(Folder)).value_or(Plan());
  for (const auto &[File, Code] : Modules)
    if (Error E = writeFile(Folder + "/" + File, Code))
      return E;
  json::Value Document = json::Object{{"schema", Schema},
                                      {"compiler", Compiler},
                                      {"seed", Seed},
                                      {"helpers", OfHelpers},
                                      {"kernels", Entries}};
  if (Error E = writeFile(Folder + "/" + FileName, formatv("{0:1}\n", Document).str()))
    return E;
  for (const PlanEntry &Entry : Older.Entries)
    if (StringRef File = Entry.Module;
        File.starts_with("kernels-") && !File.contains('/') && !Modules.contains(File))
      (void)sys::fs::remove(Folder + "/" + File);
  return Error::success();
}

} // namespace atomcheck::runtime
