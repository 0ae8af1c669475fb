#include "HelperOptions.h"

#include "Support/Error.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace atomcheck::runtime {

HelperOptions::HelperOptions(Subcommand &Sub, const FilterOptions &Filters)
    : Functions(Sub.make<cl::list<std::string>>(
          "A function of FILE; the --op, --type and --space after it are for it", "function",
          cl::value_desc("NAME"))),
      NoNaNNeighbours(Sub.flag("no-nan-neighbours", "Never put a NaN beside a helper's element")),
      Filters(Filters) {}

/// The option's values between a run of `--function`s and the next; or else those before the first.
Arguments HelperOptions::valuesFor(size_t Index, const cl::list<std::string> &Option) const {
  auto Between = [&](const cl::list<std::string> &List, size_t After) {
    Arguments Values;
    for (size_t I = 0; I < List.size(); ++I)
      if ((!After || List.getPosition(I) > Functions.getPosition(After - 1)) &&
          (After == Functions.size() || List.getPosition(I) < Functions.getPosition(After)))
        Values.push_back(List[I]);
    return Values;
  };
  size_t End = Index + 1;
  while (End < Functions.size() && Between(Filters.Ops, End).empty() &&
         Between(Filters.Types, End).empty() && Between(Filters.Spaces, End).empty())
    ++End;
  Arguments Own = Between(Option, End);
  return Own.empty() ? Between(Option, 0) : Own;
}

Expected<std::vector<Helper>> HelperOptions::helpers() const {
  if (!Filters.CaseId.empty() || !Filters.Spellings.empty() || !Filters.Scopes.empty() ||
      !Filters.Orderings.empty() || !Filters.Usages.empty() || !Filters.Modes.empty())
    return fail("of the catalogue's filters, only --op, --type and --space go with a FILE");
  std::vector<Helper> All;
  for (auto [Index, Name] : enumerate(Functions)) {
    Arguments Ops = valuesFor(Index, Filters.Ops), Spaces = valuesFor(Index, Filters.Spaces);
    Op Operation = Ops.size() == 1 ? parse<Op>(Ops[0]).value_or(Op::Unknown) : Op::Unknown;
    if (!isDefined(Operation, Shape()))
      return fail("--function " + Name + " needs one --op, out of " +
                  join(enumNames(Op()).take_front(unsigned(Op::Fence)).drop_front(), ", "));
    for (const std::string &Word : Spaces.empty() ? Arguments{"global"} : Spaces) {
      Space Memory = parse<Space>(Word).value_or(Space::Unknown);
      if (Memory == Space::Unknown || Memory == Space::Cluster)
        return fail("unknown --space '" + Word + "'; choose from global, shared, generic, private");
      All.push_back({Name, Operation, Memory, valuesFor(Index, Filters.Types), !NoNaNNeighbours});
    }
  }
  return All;
}

} // namespace atomcheck::runtime
