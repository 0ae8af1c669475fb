// Gathers the evidence for each atomic in the code of one file for one target.
#pragma once

#include "Attribution/Evidence.h"
#include "Reader/AmdDecoder.h"
#include "Reader/IRText.h"
#include "Reader/Ptx.h"
#include "Reader/SassDecoder.h"

namespace atomcheck {

/// What there is of one file for one target, besides its machine code. A binary has none of it.
struct Unit {
  const Target &T;
  const IRText *IR = nullptr;
  const Ptx *PtxModule = nullptr;
  /// Nothing was inlined, and values live on the stack.
  bool Unoptimised = false;
  bool WantListings = false;
  /// For the listing of that stage.
  const IRText *Expanded = nullptr;

  const SourceFunctions *functions() const;
};

/// For machine code that comes without IR or PTX. The functions may call each other.
std::vector<Evidence> gatherFromFunctions(llvm::ArrayRef<Function> Functions, const Unit &U);

llvm::Expected<std::vector<Evidence>> gatherFromAmdObject(llvm::StringRef Object, const Unit &U);

/// Both need the unit's PTX.
llvm::Expected<std::vector<Evidence>> gatherFromCubin(llvm::StringRef Cubin, const Unit &U,
                                                      RawDisassembler Disassemble);
std::vector<Evidence> gatherFromPtx(const Unit &U);

/// Each atomic that unoptimised IR or PTX asks for, once for each chain of calls that reaches it,
/// as if the optimiser had removed it.
std::vector<Evidence> gatherRequests(const Unit &U);

} // namespace atomcheck
