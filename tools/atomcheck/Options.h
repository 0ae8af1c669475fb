// Subcommands, and the options that several of them share.
#pragma once

#include "Catalogue/Catalogue.h"
#include "Support/Process.h"
#include "Toolchain/Compiler.h"
#include "llvm/Support/CommandLine.h"

namespace atomcheck {

/// How a job that could be done ended. One that could not is an `Error`, and exit status 2.
enum class Outcome : uint8_t { Passed = 0, Failed = 1, Incomplete = 2 };

/// `--help` shows only the options of this category.
llvm::cl::OptionCategory &category();

/// Defining one of these adds the subcommand to the program.
class Subcommand : public llvm::cl::SubCommand {
public:
  /// Takes the compiler flags that followed `--`.
  using Action = llvm::Expected<Outcome> (*)(const Arguments &CompilerFlags);

  Subcommand(llvm::StringRef Name, llvm::StringRef Summary, llvm::StringRef Examples, Action Run)
      : SubCommand(Name, Summary), Examples(Examples), Run(Run) {}

  /// An option of this subcommand. `Value` names its value in the help.
  template <class T, class... Modifiers>
  llvm::cl::opt<T> option(llvm::StringRef Name, llvm::StringRef Value, llvm::StringRef Help,
                          const Modifiers &...More) {
    return make<llvm::cl::opt<T>>(Help, Name, llvm::cl::value_desc(Value), More...);
  }
  llvm::cl::opt<bool> flag(llvm::StringRef Name, llvm::StringRef Help) {
    return option<bool>(Name, "", Help);
  }
  /// An option that may repeat, and takes several values between commas.
  llvm::cl::list<std::string> list(llvm::StringRef Name, llvm::StringRef Help) {
    return make<llvm::cl::list<std::string>>(Help, Name, llvm::cl::value_desc("A,B"),
                                             llvm::cl::CommaSeparated);
  }
  template <class Option, class... Modifiers>
  Option make(llvm::StringRef Help, const Modifiers &...More) {
    return Option(More..., llvm::cl::desc(Help), llvm::cl::sub(*this), llvm::cl::cat(category()));
  }

  const llvm::StringRef Examples;
  const Action Run;
};

/// Whether the stream is a terminal, and `NO_COLOR` does not forbid colour.
bool wantsColour(llvm::raw_ostream &OS);
/// Prints `atomcheck: error: ...` on standard error.
void printError(const llvm::Twine &Message);

/// `--arch`, `--compiler`, `--jobs` and `--timeout`.
struct ToolchainOptions {
  explicit ToolchainOptions(Subcommand &Sub);

  /// The targets that were asked for, each checked to be known. Empty if none was.
  llvm::Expected<Arguments> archs() const;
  /// The compiler that was asked for, or else `Otherwise`, or else the default.
  llvm::Expected<Compiler> compiler(llvm::StringRef Otherwise = "") const;

  llvm::cl::list<std::string> Archs;
  llvm::cl::opt<std::string> CompilerPath;
  llvm::cl::opt<unsigned> Jobs, Timeout;
};

/// `--op`, `--type` and the other filters on the catalogue, each a list.
struct FilterOptions {
  explicit FilterOptions(Subcommand &Sub);
  llvm::Expected<CaseFilter> filter() const;

  llvm::cl::list<std::string> Spellings, Ops, Types, Spaces, Scopes, Orderings, Usages, Modes;
  /// One case, in place of the lists.
  llvm::cl::opt<std::string> CaseId;
};

} // namespace atomcheck
