#include "Options.h"

#include "Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace atomcheck {

bool wantsColour(raw_ostream &OS) {
  return OS.has_colors() && sys::Process::GetEnv("NO_COLOR").value_or("").empty();
}

void printError(const Twine &Message) {
  WithColor::error(errs(), "atomcheck", !wantsColour(errs())) << Message << '\n';
}

cl::OptionCategory &category() {
  static cl::OptionCategory Category("atomcheck options");
  return Category;
}

ToolchainOptions::ToolchainOptions(Subcommand &Sub)
    : Archs(Sub.list("arch", "Targets, such as gfx90a,sm_90")),
      CompilerPath(Sub.option<std::string>("compiler", "PATH", "The Clang or nvcc under test")),
      Jobs(Sub.option<unsigned>("j", "N", "Jobs to run at once (default: one for each core)",
                                cl::Prefix)),
      Timeout(Sub.option<unsigned>("timeout", "SECONDS",
                                   "Time limit for one run of the compiler (default: 1800)",
                                   cl::init(1800))) {}

Expected<Arguments> ToolchainOptions::archs() const {
  Arguments Result;
  for (const std::string &Arch : Archs) {
    if (Error E = lookupTarget(Arch).takeError())
      return E;
    if (!is_contained(Result, Arch))
      Result.push_back(Arch);
  }
  return Result;
}

Expected<Compiler> ToolchainOptions::compiler(StringRef Otherwise) const {
  Expected<Compiler> C = Compiler::find(CompilerPath.empty() ? Otherwise : CompilerPath);
  if (C)
    C->TimeoutSeconds = Timeout;
  return C;
}

FilterOptions::FilterOptions(Subcommand &Sub)
    : Spellings(Sub.list("spelling", "Spellings: scoped, vendor, atomic-ref, ...")),
      Ops(Sub.list("op", "Operations: add, min, xchg, cas, load, ...")),
      Types(Sub.list("type", "Types: i32, u8, f16, f64, v2f16, ...")),
      Spaces(Sub.list("space", "Address spaces: global, shared, generic, private")),
      Scopes(Sub.list("scope", "Scopes: block, device, system, ...")),
      Orderings(Sub.list("ordering", "Orderings: relaxed, acquire, seq_cst, ...")),
      Usages(Sub.list("usage", "Usages: used, unused, uniform")),
      Modes(Sub.list("mode", "Flag modes: default, unsafe-fp, ftz, ...")),
      CaseId(Sub.option<std::string>("case", "ID", "One case, named as in a report")) {}

template <class E> static void read(const cl::list<std::string> &Option, Set<E> &Into, Error &Err) {
  for (const std::string &Word : Option) {
    if (std::optional<E> Value = parse<E>(Word)) {
      Into.insert(*Value);
      continue;
    }
    auto Known = make_filter_range(enumNames(E()), [](StringRef N) { return N != "unknown"; });
    Err = joinErrors(std::move(Err), fail("unknown --" + Option.ArgStr + " '" + Word +
                                          "'; choose from " + join(Known, ", ")));
  }
}

Expected<CaseFilter> FilterOptions::filter() const {
  if (std::optional<Case> C = Case::fromId(CaseId))
    return CaseFilter{{C->Spelled}, {C->Operation}, {C->Ty},  {C->Memory},
                      {C->Scope},   {C->Order},     {C->Use}, {C->Flags}};
  if (!CaseId.empty())
    return fail("'" + CaseId +
                "' names no case; write SPELLING.OP.TYPE.SPACE.SCOPE.ORDERING.USAGE.MODE");
  CaseFilter F;
  Error Err = Error::success();
  read(Spellings, F.Spellings, Err);
  read(Ops, F.Ops, Err);
  read(Types, F.Types, Err);
  read(Spaces, F.Spaces, Err);
  read(Scopes, F.Scopes, Err);
  read(Orderings, F.Orderings, Err);
  read(Usages, F.Usages, Err);
  read(Modes, F.Modes, Err);
  if (Err)
    return Err;
  return F;
}

} // namespace atomcheck
