// Turns the inputs of `inspect` into jobs: which compiler, which flags, which targets.
#pragma once

#include "Driver/Inspect.h"
#include "Toolchain/Project.h"

#include <map>
#include <set>

namespace atomcheck {

class JobPlanner {
public:
  /// Given the project's own compiler, or nothing, returns the one to use.
  using CompilerFinder = std::function<llvm::Expected<Compiler>(llvm::StringRef)>;

  /// `Archs` and `Flags` are those of the command line, and may be empty.
  JobPlanner(CompilerFinder Find, Arguments Archs, Arguments Flags)
      : Find(std::move(Find)), Archs(std::move(Archs)), Flags(std::move(Flags)) {}

  /// HIP, CUDA, IR or PTX.
  void addFile(const std::string &Path);
  void addProjectFile(const ProjectFile &File);

  std::vector<InspectJob> Jobs;
  /// The compilers in use, and what cannot be done.
  Report Outline;

private:
  /// Null, with an error in the outline, if there is none.
  const Compiler *compiler(llvm::StringRef Own);
  void add(const Compiler &C, CompileJob Job, const Arguments &For);

  CompilerFinder Find;
  Arguments Archs, Flags;
  /// A file that two targets of a project compile alike is inspected once.
  std::set<std::tuple<std::string, std::string, Arguments>> Planned;
  std::map<std::string, std::optional<Compiler>, std::less<>> Compilers;
};

/// Whether `inspect` compiles such a file, to judge by its name.
bool isSourceFile(llvm::StringRef Path);

} // namespace atomcheck
