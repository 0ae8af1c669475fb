// Reads NVIDIA's machine code: the functions of a cubin, and nvdisasm's text for their bytes.
#pragma once

#include "Reader/SassDecoder.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace atomcheck {

/// A kernel with the subroutines that ptxas placed behind it, or a device function.
struct CubinFunction {
  llvm::StringRef Name, Bytes;
  /// Pairs of an offset and the PTX line that begins there, in order. Empty without `-lineinfo`.
  std::vector<std::pair<uint64_t, unsigned>> PtxLines;
  /// The same for the source's inlining chains, if they were asked for.
  std::vector<std::pair<uint64_t, Frames>> Chains;

  /// 0 where it is not known.
  unsigned ptxLine(uint64_t Offset) const;
};

/// Where the PTX is at hand its chains are better, so a cubin's own are read only on request.
llvm::Expected<std::vector<CubinFunction>> readCubin(llvm::StringRef Bytes,
                                                     bool WithChains = false);
/// Such as `sm_90`, from the ELF header.
std::string archOfCubin(unsigned Flags, unsigned AbiVersion);
/// Lets `Code` locate its instructions by the chains of `From`, which must outlive it.
void locateByChains(Function &Code, const CubinFunction &From);

/// Decodes runs of instructions in one call of the disassembler, which is slow to start. The
/// addresses of each run count from 0.
llvm::Expected<std::vector<Function>>
decodeSass(SassDecoder &Decoder, llvm::ArrayRef<llvm::StringRef> Runs, RawDisassembler Disassemble);

} // namespace atomcheck
