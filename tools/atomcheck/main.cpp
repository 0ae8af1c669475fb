// Parses the command line and runs one subcommand.
#include "Options.h"
#include "Support/Help.h"
#include "Support/Interrupt.h"

using namespace llvm;
using namespace atomcheck;

static constexpr StringRef Overview = "  atomcheck inspect kernel.cu --arch gfx90a,sm_90\n"
                                      "  atomcheck matrix --quick\n"
                                      "  atomcheck run helpers.cu --function my_add --op add\n";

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
  std::string Examples = "\nEXAMPLES:\n" + (Sub ? Sub->Examples : Overview).str();
  cl::extrahelp Help(Examples);
  showOnly(category(), Sub ? *Sub : cl::SubCommand::getTopLevel());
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
