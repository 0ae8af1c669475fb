// Turns the code of one file for one target into its sites.
#pragma once

#include "Analysis/Verdict.h"
#include "Reader/IRText.h"

namespace atomcheck {

/// What is known of one file for one target, besides its machine code.
struct Unit {
  Context Known;
  std::string Arch;
  const IRText *IR = nullptr;
  const Ptx *PtxModule = nullptr;
  /// Nothing was inlined, and values live on the stack.
  bool Unoptimised = false;
  bool WantListings = false;
  /// For the listing of that stage.
  const IRText *Expanded = nullptr;
};

/// The sites of one function.
std::vector<Judged> sitesOf(const Observed &Seen, const Unit &U);

llvm::Expected<std::vector<Judged>> sitesOfAmdObject(llvm::StringRef Object, const Unit &U);
/// Needs the unit's PTX. Without a cubin, every verdict is `unknown`.
llvm::Expected<std::vector<Judged>> sitesOfCubin(llvm::StringRef Cubin, const Unit &U,
                                                 RawDisassembler Disassemble);

} // namespace atomcheck
