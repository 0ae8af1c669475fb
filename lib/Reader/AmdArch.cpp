// LLVM's own lookup of these numbers aborts on one that it does not know.
#include "Reader/AmdArch.h"

#include "Model/Target.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"

using namespace llvm;

namespace atomcheck {
std::string archOfAmdObject(unsigned Flags, unsigned AbiVersion) {
  unsigned Number = Flags & ELF::EF_AMDGPU_MACH;
  const Target *Found =
      find_if(allTargets(), [&](const Target &T) { return T.isAMD() && T.ElfNumber == Number; });
  std::string Arch =
      Found == allTargets().end() ? "amdgpu-0x" + utohexstr(Number, true) : Found->Name.str();
  if (AbiVersion < ELF::ELFABIVERSION_AMDGPU_HSA_V4)
    return Arch;
  auto Add = [&](StringRef Feature, unsigned Value, unsigned On, unsigned Off) {
    if (Value == On || Value == Off)
      Arch += ":" + Feature.str() + (Value == On ? "+" : "-");
  };
  Add("sramecc", Flags & ELF::EF_AMDGPU_FEATURE_SRAMECC_V4, ELF::EF_AMDGPU_FEATURE_SRAMECC_ON_V4,
      ELF::EF_AMDGPU_FEATURE_SRAMECC_OFF_V4);
  Add("xnack", Flags & ELF::EF_AMDGPU_FEATURE_XNACK_V4, ELF::EF_AMDGPU_FEATURE_XNACK_ON_V4,
      ELF::EF_AMDGPU_FEATURE_XNACK_OFF_V4);
  return Arch;
}

} // namespace atomcheck
