// The sites and findings of code that comes without its source or IR.
#pragma once

#include "Model/Report.h"
#include "Reader/AmdDecoder.h"

namespace atomcheck {

class BinarySites {
public:
  /// `findTarget` must know the target.
  BinarySites(llvm::StringRef Arch, bool WantListings)
      : Arch(Arch), T(*findTarget(Arch)), WantListings(WantListings) {}

  /// The functions may call each other.
  void addFunctions(llvm::ArrayRef<Function> Functions, Report &Into) const;

  /// With `QuickScan`, only the functions that may hold an atomic are decoded.
  llvm::Error addAmdObject(llvm::StringRef Object, AmdDecoder &Decoder, bool QuickScan,
                           Report &Into) const;

  /// Every verdict is `unknown`.
  llvm::Error addPtx(llvm::StringRef Text, Report &Into) const;

  const std::string Arch;
  const Target &T;

private:
  bool WantListings;
};

} // namespace atomcheck
