// The one table of GPU targets. A new target is a new row.
#include "Model/Target.h"

#include "Support/Error.h"

using namespace llvm;

namespace atomcheck {
namespace {

using enum Feature;
using Features = Set<Feature>;

constexpr Features CDNA1 = {GlobalAddF32NoReturn, GlobalAddPackedF16NoReturn};
constexpr Features CDNA2 =
    CDNA1 | Features{SharedAddF64, GlobalAddF32, GlobalAddF64, GlobalAddPackedF16, GlobalMinMaxF64};
constexpr Features CDNA3 =
    CDNA2 | Features{SharedAddPacked, AddF32KeepsDenormals, FlatAddPacked, FineGrainedAtomics};
constexpr Features RDNA1 = {GlobalMinMaxF32, GlobalMinMaxF64};
constexpr Features RDNA3 = {GlobalMinMaxF32, GlobalAddF32NoReturn, GlobalAddF32,
                            AddF32KeepsDenormals};
constexpr Features RDNA4 = RDNA3 | Features{SharedAddPacked, GlobalAddPackedF16NoReturn,
                                            GlobalAddPackedF16, FlatAddPacked, FineGrainedAtomics};
constexpr Features Pascal = {ScopedAtomics};
constexpr Features Volta = Pascal | Features{OrderedAtomics};
constexpr Features Hopper = Volta | Features{WideAtomics};

constexpr Target Targets[] = {
    {"gfx801", Family::GFX9, 64, {}},
    {"gfx802", Family::GFX9, 64, {}},
    {"gfx803", Family::GFX9, 64, {}},
    {"gfx805", Family::GFX9, 64, {}},
    {"gfx810", Family::GFX9, 64, {}},
    {"gfx900", Family::GFX9, 64, {}},
    {"gfx902", Family::GFX9, 64, {}},
    {"gfx904", Family::GFX9, 64, {}},
    {"gfx906", Family::GFX9, 64, {}, 19, true},
    {"gfx908", Family::GFX9, 64, CDNA1, 19, true},
    {"gfx909", Family::GFX9, 64, {}},
    {"gfx90a", Family::GFX90A, 64, CDNA2, 19, true},
    {"gfx90c", Family::GFX9, 64, {}},
    {"gfx9-generic", Family::GFX9, 64, {}},
    {"gfx940", Family::GFX942, 64, CDNA3},
    {"gfx941", Family::GFX942, 64, CDNA3},
    {"gfx942", Family::GFX942, 64, CDNA3, 19, true},
    {"gfx950", Family::GFX942, 64, CDNA3, 20, true},
    {"gfx9-4-generic", Family::GFX942, 64, CDNA3, 20},
    {"gfx1010", Family::GFX10, 32, RDNA1},
    {"gfx1011", Family::GFX10, 32, RDNA1},
    {"gfx1012", Family::GFX10, 32, RDNA1},
    {"gfx1013", Family::GFX10, 32, RDNA1},
    {"gfx10-1-generic", Family::GFX10, 32, RDNA1},
    {"gfx1030", Family::GFX10, 32, RDNA1, 19, true},
    {"gfx1031", Family::GFX10, 32, RDNA1},
    {"gfx1032", Family::GFX10, 32, RDNA1},
    {"gfx1033", Family::GFX10, 32, RDNA1},
    {"gfx1034", Family::GFX10, 32, RDNA1},
    {"gfx1035", Family::GFX10, 32, RDNA1},
    {"gfx1036", Family::GFX10, 32, RDNA1},
    {"gfx10-3-generic", Family::GFX10, 32, RDNA1},
    {"gfx1100", Family::GFX10, 32, RDNA3, 19, true},
    {"gfx1101", Family::GFX10, 32, RDNA3},
    {"gfx1102", Family::GFX10, 32, RDNA3},
    {"gfx1103", Family::GFX10, 32, RDNA3},
    {"gfx1150", Family::GFX10, 32, RDNA3},
    {"gfx1151", Family::GFX10, 32, RDNA3},
    {"gfx1152", Family::GFX10, 32, RDNA3},
    {"gfx1153", Family::GFX10, 32, RDNA3, 20},
    {"gfx11-generic", Family::GFX10, 32, RDNA3},
    {"gfx1200", Family::GFX12, 32, RDNA4},
    {"gfx1201", Family::GFX12, 32, RDNA4, 19, true},
    {"gfx12-generic", Family::GFX12, 32, RDNA4},
    {"sm_50", Family::SM, 32, {}},
    {"sm_52", Family::SM, 32, {}},
    {"sm_53", Family::SM, 32, {}},
    {"sm_60", Family::SM, 32, Pascal},
    {"sm_61", Family::SM, 32, Pascal},
    {"sm_62", Family::SM, 32, Pascal},
    {"sm_70", Family::SM, 32, Volta},
    {"sm_72", Family::SM, 32, Volta},
    {"sm_75", Family::SM, 32, Volta, 19, true},
    {"sm_80", Family::SM, 32, Volta, 19, true},
    {"sm_86", Family::SM, 32, Volta},
    {"sm_87", Family::SM, 32, Volta},
    {"sm_88", Family::SM, 32, Volta, 22},
    {"sm_89", Family::SM, 32, Volta},
    {"sm_90", Family::SM, 32, Hopper, 19, true},
    {"sm_100", Family::SM, 32, Hopper, 20, true},
    {"sm_101", Family::SM, 32, Hopper, 20},
    {"sm_103", Family::SM, 32, Hopper, 21},
    {"sm_110", Family::SM, 32, Hopper, 22},
    {"sm_120", Family::SM, 32, Hopper, 20, true},
    {"sm_121", Family::SM, 32, Hopper, 21},
};

} // namespace

unsigned Target::sm() const {
  unsigned Number = 0;
  return isAMD() || Name.drop_front(3).getAsInteger(10, Number) ? 0 : Number;
}

ArrayRef<Target> allTargets() { return Targets; }

const Target *findTarget(StringRef Arch) {
  StringRef Name = Arch.split(':').first;
  if (Name.starts_with("sm_") && (Name.ends_with("a") || Name.ends_with("f")))
    Name = Name.drop_back();
  const Target *Found = find_if(Targets, [&](const Target &T) { return T.Name == Name; });
  return Found == std::end(Targets) ? nullptr : Found;
}

Expected<const Target *> lookupTarget(StringRef Arch) {
  if (const Target *T = findTarget(Arch))
    return T;
  std::string Known;
  for (const Target &T : Targets)
    Known += " " + T.Name.str();
  return fail("unknown target '" + Arch + "'; the known targets are" + Known);
}

} // namespace atomcheck
