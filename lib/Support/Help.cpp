#include "Support/Help.h"

using namespace llvm;

namespace atomcheck {

void showOnly(cl::OptionCategory &Own, cl::SubCommand &Sub) {
  // The help's printer would bring this one back into view.
  if (cl::Option *List = cl::getRegisteredOptions(Sub).lookup("help-list"))
    List->removeArgument();
  for (auto &[Name, Option] : cl::getRegisteredOptions(Sub))
    if (Name == "help" || Name == "version") {
      Option->Categories = {&Own};
      Option->setDescription(Name == "help" ? "Show this help" : "Show the version");
    } else if (!is_contained(Option->Categories, &Own)) {
      Option->setHiddenFlag(cl::ReallyHidden);
    }
}

} // namespace atomcheck
