#include "Options.h"

#include "Model/Error.h"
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
    : Archs("arch", cl::desc("Targets, such as gfx90a,sm_90"), cl::value_desc("A,B"),
            cl::CommaSeparated, cl::sub(Sub), cl::cat(category())),
      CompilerPath("compiler", cl::desc("The Clang or nvcc under test"), cl::value_desc("PATH"),
                   cl::sub(Sub), cl::cat(category())),
      Jobs("j", cl::desc("Jobs to run at once (default: one for each core)"), cl::value_desc("N"),
           cl::Prefix, cl::sub(Sub), cl::cat(category())),
      Timeout("timeout", cl::desc("Time limit for one run of the compiler (default: 1800)"),
              cl::value_desc("SECONDS"), cl::init(1800), cl::sub(Sub), cl::cat(category())) {}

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

static cl::list<std::string> filterOption(Subcommand &Sub, StringRef Name, StringRef Help) {
  return cl::list<std::string>(Name, cl::desc(Help), cl::value_desc("A,B"), cl::CommaSeparated,
                               cl::sub(Sub), cl::cat(category()));
}

FilterOptions::FilterOptions(Subcommand &Sub)
    : Spellings(filterOption(Sub, "spelling", "Spellings: scoped, vendor, atomic-ref, ...")),
      Ops(filterOption(Sub, "op", "Operations: add, min, xchg, cas, load, ...")),
      Types(filterOption(Sub, "type", "Types: i32, u8, f16, f64, v2f16, ...")),
      Spaces(filterOption(Sub, "space", "Address spaces: global, shared, generic, private")),
      Scopes(filterOption(Sub, "scope", "Scopes: block, device, system, ...")),
      Orderings(filterOption(Sub, "ordering", "Orderings: relaxed, acquire, seq_cst, ...")),
      Usages(filterOption(Sub, "usage", "Usages: used, unused, uniform")),
      Modes(filterOption(Sub, "mode", "Flag modes: default, unsafe-fp, ftz, ...")) {}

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
