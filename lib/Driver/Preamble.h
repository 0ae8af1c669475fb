// Precompiles the headers that many files of a project begin with.
//
// The vendor's headers take most of a small file's compile. Only what each file would have read
// first anyway goes into the precompiled header, so no answer changes.
#pragma once

#include "Driver/Inspect.h"
#include "Support/Files.h"

#include <mutex>

namespace atomcheck {

class Preamble {
public:
  Preamble(InspectJob Model, std::vector<std::string> Includes)
      : Model(std::move(Model)), Includes(std::move(Includes)) {}

  /// Builds the header at the first call. Returns false, and leaves the job alone, if that fails.
  bool applyTo(CompileJob &Job);
  /// Puts the files that the header was made from in place of the header itself.
  void correct(std::vector<std::string> &Dependencies) const;

private:
  llvm::Error build();

  InspectJob Model;
  std::vector<std::string> Includes, Read;
  std::unique_ptr<TempDir> Dir;
  std::once_flag Once;
  bool Built = false;
};

/// For each job, the preamble that it shares with enough others to repay building it, or null.
std::vector<std::shared_ptr<Preamble>> planPreambles(llvm::ArrayRef<const InspectJob *> Jobs,
                                                     llvm::ArrayRef<std::string> Sources);

} // namespace atomcheck
