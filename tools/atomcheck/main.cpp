// Parses the command line and runs one subcommand. This is the one place that reports errors.
#include "Options.h"
#include "Support/Interrupt.h"

using namespace llvm;
using namespace atomcheck;

/// Null if the command line names none.
static Subcommand *findSubcommand(StringRef Name) {
  for (cl::SubCommand *Sub : cl::getRegisteredSubcommands())
    if (!Name.empty() && Sub->getName() == Name)
      return static_cast<Subcommand *>(Sub);
  return nullptr;
}

int main(int Argc, char **Argv) {
  handleInterrupts();
  char **End = Argv + Argc;
  char **Dashes = std::find(Argv, End, StringRef("--"));
  Arguments CompilerFlags(Dashes + (Dashes != End), End);

  Subcommand *Sub = findSubcommand(Argc > 1 ? Argv[1] : "");
  std::string Examples = Sub ? ("\nEXAMPLES:\n" + Sub->Examples).str() : "";
  cl::extrahelp Help(Examples);
  cl::HideUnrelatedOptions(category(), Sub ? *Sub : cl::SubCommand::getTopLevel());
  cl::SetVersionPrinter([](raw_ostream &OS) { OS << "atomcheck " ATOMCHECK_VERSION "\n"; });
  if (!cl::ParseCommandLineOptions(Dashes - Argv, Argv,
                                   "tells what a GPU atomic became on each target\n", &errs()))
    return int(Outcome::Incomplete);
  if (!Sub) {
    printError("name a subcommand; --help lists them");
    return int(Outcome::Incomplete);
  }

  Expected<Outcome> Result = Sub->Run(CompilerFlags);
  if (Result)
    return int(*Result);
  handleAllErrors(Result.takeError(), [](const ErrorInfoBase &E) { printError(E.message()); });
  return int(Outcome::Incomplete);
}
