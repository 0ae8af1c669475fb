// LLVM's own lookup of these numbers aborts on one that it does not know.
#include "Reader/AmdArch.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"

using namespace llvm;

namespace atomcheck {
namespace {

struct Machine {
  unsigned Number;
  StringLiteral Name;
};

constexpr Machine Machines[] = {
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX803, "gfx803"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX900, "gfx900"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX906, "gfx906"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX908, "gfx908"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX90A, "gfx90a"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX90C, "gfx90c"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX942, "gfx942"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX950, "gfx950"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX1010, "gfx1010"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX1011, "gfx1011"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX1012, "gfx1012"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX1030, "gfx1030"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX1031, "gfx1031"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX1032, "gfx1032"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX1035, "gfx1035"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX1100, "gfx1100"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX1101, "gfx1101"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX1102, "gfx1102"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX1103, "gfx1103"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX1150, "gfx1150"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX1151, "gfx1151"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX1200, "gfx1200"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX1201, "gfx1201"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX1250, "gfx1250"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX1251, "gfx1251"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX801, "gfx801"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX802, "gfx802"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX805, "gfx805"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX810, "gfx810"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX902, "gfx902"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX904, "gfx904"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX909, "gfx909"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX9_GENERIC, "gfx9-generic"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX9_4_GENERIC, "gfx9-4-generic"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX1013, "gfx1013"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX10_1_GENERIC, "gfx10-1-generic"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX1033, "gfx1033"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX1034, "gfx1034"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX1036, "gfx1036"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX10_3_GENERIC, "gfx10-3-generic"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX11_GENERIC, "gfx11-generic"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX1152, "gfx1152"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX1153, "gfx1153"},
    {ELF::EF_AMDGPU_MACH_AMDGCN_GFX12_GENERIC, "gfx12-generic"},
    // LLVM has dropped these two.
    {0x40, "gfx940"},
    {0x4b, "gfx941"},
};

} // namespace

std::string archOfAmdObject(unsigned Flags, unsigned AbiVersion) {
  unsigned Number = Flags & ELF::EF_AMDGPU_MACH;
  const Machine *Found = find_if(Machines, [&](const Machine &M) { return M.Number == Number; });
  std::string Arch =
      Found == std::end(Machines) ? "amdgpu-0x" + utohexstr(Number, true) : Found->Name.str();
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
