// The one table of GPU targets. A new target is a new row.
#include "Model/Target.h"

#include "Support/Error.h"

using namespace llvm;

namespace atomcheck {
namespace {

using enum Default;
using enum Family;
using enum Feature;
using Features = Set<Feature>;

constexpr Features CDNA1 = {GlobalAddF32NoReturn, GlobalAddPackedF16NoReturn};
constexpr Features CDNA2 =
    CDNA1 | Features{SharedAddF64, GlobalAddF32, GlobalAddF64, GlobalAddPackedF16, GlobalMinMaxF64};
constexpr Features CDNA3 =
    CDNA2 | Features{SharedAddPacked, AddF32KeepsDenormals, FlatAddPacked, FineGrainedAtomics};
constexpr Features RDNA1 = {GlobalMinMaxF32, GlobalMinMaxF64};
constexpr Features RDNA2 = RDNA1 | Features{GlobalSubSat};
constexpr Features RDNA3 = {GlobalSubSat, GlobalMinMaxF32, GlobalAddF32NoReturn, GlobalAddF32,
                            AddF32KeepsDenormals};
constexpr Features RDNA4 =
    RDNA3 |
    Features{SubCond,       SharedAddPacked,   GlobalAddPackedF16NoReturn, GlobalAddPackedF16,
             FlatAddPacked, FineGrainedAtomics};
constexpr Features GFX125 = RDNA4 | Features{SharedAddF64, GlobalAddF64, GlobalMinMaxF64};
constexpr Features Pascal = {ScopedAtomics};
constexpr Features Volta = Pascal | Features{OrderedAtomics};
constexpr Features Hopper = Volta | Features{WideAtomics};

// clang-format off
constexpr Target Targets[] = {
    // name            family  features  ELF   Clang  quick scan  default for
    {"gfx801",         GFX9,   {},       0x28, 19},
    {"gfx802",         GFX9,   {},       0x29, 19},
    {"gfx803",         GFX9,   {},       0x2a, 19,    true},
    {"gfx805",         GFX9,   {},       0x3c, 19},
    {"gfx810",         GFX9,   {},       0x2b, 19},
    {"gfx900",         GFX9,   {},       0x2c, 19,    true},
    {"gfx902",         GFX9,   {},       0x2d, 19},
    {"gfx904",         GFX9,   {},       0x2e, 19},
    {"gfx906",         GFX9,   {},       0x2f, 19,    true,       {Matrix}},
    {"gfx908",         GFX9,   CDNA1,    0x30, 19,    true,       {Matrix}},
    {"gfx909",         GFX9,   {},       0x31, 19},
    {"gfx90a",         GFX90A, CDNA2,    0x3f, 19,    true,       {Matrix, Inspect, Run}},
    {"gfx90c",         GFX9,   {},       0x32, 19},
    {"gfx9-generic",   GFX9,   {},       0x51, 19},
    {"gfx940",         GFX942, CDNA3,    0x40, 19},
    {"gfx941",         GFX942, CDNA3,    0x4b, 19},
    {"gfx942",         GFX942, CDNA3,    0x4c, 19,    true,       {Matrix, Inspect, Run}},
    {"gfx950",         GFX942, CDNA3,    0x4f, 20,    true,       {Matrix}},
    {"gfx9-4-generic", GFX942, CDNA3,    0x5f, 20},
    {"gfx1010",        GFX10,  RDNA1,    0x33, 19},
    {"gfx1011",        GFX10,  RDNA1,    0x34, 19},
    {"gfx1012",        GFX10,  RDNA1,    0x35, 19},
    {"gfx1013",        GFX10,  RDNA1,    0x42, 19},
    {"gfx10-1-generic",GFX10,  RDNA1,    0x52, 19},
    {"gfx1030",        GFX10,  RDNA2,    0x36, 19,    true,       {Matrix}},
    {"gfx1031",        GFX10,  RDNA2,    0x37, 19},
    {"gfx1032",        GFX10,  RDNA2,    0x38, 19},
    {"gfx1033",        GFX10,  RDNA2,    0x39, 19},
    {"gfx1034",        GFX10,  RDNA2,    0x3e, 19},
    {"gfx1035",        GFX10,  RDNA2,    0x3d, 19},
    {"gfx1036",        GFX10,  RDNA2,    0x45, 19},
    {"gfx10-3-generic",GFX10,  RDNA2,    0x53, 19},
    {"gfx1100",        GFX10,  RDNA3,    0x41, 19,    true,       {Matrix}},
    {"gfx1101",        GFX10,  RDNA3,    0x46, 19},
    {"gfx1102",        GFX10,  RDNA3,    0x47, 19},
    {"gfx1103",        GFX10,  RDNA3,    0x44, 19},
    {"gfx1150",        GFX10,  RDNA3,    0x43, 19},
    {"gfx1151",        GFX10,  RDNA3,    0x4a, 19},
    {"gfx1152",        GFX10,  RDNA3,    0x55, 19},
    {"gfx1153",        GFX10,  RDNA3,    0x58, 20},
    {"gfx11-generic",  GFX10,  RDNA3,    0x54, 19},
    {"gfx1200",        GFX12,  RDNA4,    0x48, 19},
    {"gfx1201",        GFX12,  RDNA4,    0x4e, 19,    true,       {Matrix}},
    {"gfx12-generic",  GFX12,  RDNA4,    0x59, 19},
    {"gfx1250",        GFX12,  GFX125,   0x49, 22},
    {"gfx1251",        GFX12,  GFX125,   0x5a, 22},
    {"sm_50",          SM,     {},       0,    19},
    {"sm_52",          SM,     {},       0,    19},
    {"sm_53",          SM,     {},       0,    19},
    {"sm_60",          SM,     Pascal,   0,    19},
    {"sm_61",          SM,     Pascal,   0,    19},
    {"sm_62",          SM,     Pascal,   0,    19},
    {"sm_70",          SM,     Volta,    0,    19},
    {"sm_72",          SM,     Volta,    0,    19},
    {"sm_75",          SM,     Volta,    0,    19,    true,       {Matrix}},
    {"sm_80",          SM,     Volta,    0,    19,    true,       {Matrix, Inspect}},
    {"sm_86",          SM,     Volta,    0,    19,    true},
    {"sm_87",          SM,     Volta,    0,    19},
    {"sm_88",          SM,     Volta,    0,    22},
    {"sm_89",          SM,     Volta,    0,    19,    true},
    {"sm_90",          SM,     Hopper,   0,    19,    true,       {Matrix, Inspect, Run}},
    {"sm_100",         SM,     Hopper,   0,    20,    true,       {Matrix}},
    {"sm_101",         SM,     Hopper,   0,    20},
    {"sm_103",         SM,     Hopper,   0,    21,    true},
    {"sm_110",         SM,     Hopper,   0,    22,    true},
    {"sm_120",         SM,     Hopper,   0,    20,    true,       {Matrix}},
    {"sm_121",         SM,     Hopper,   0,    21,    true},
};
// clang-format on

/// Indexed by `Family`.
constexpr MemoryModel MemoryModels[] = {
    /* GFX9 */ {},
    /* GFX90A */ {.ReleaseFrom = Scope::System},
    /* GFX942 */ {.ReleaseFrom = Scope::Device},
    /* GFX10 */ {},
    /* GFX12 */ {.ReleaseFrom = Scope::System, .EncodesScope = true},
    /* SM */ {.ReleaseFrom = Scope::Block, .AcquireFrom = Scope::Cluster, .EncodesScope = true},
};

} // namespace

unsigned Target::sm() const {
  unsigned Number = 0;
  return isAMD() || Name.drop_front(3).getAsInteger(10, Number) ? 0 : Number;
}

const MemoryModel &Target::memoryModel() const {
  return MemoryModels[static_cast<unsigned>(Family)];
}

ArrayRef<Target> allTargets() { return Targets; }

std::vector<std::string> defaultTargets(Default Use, Set<Vendor> Vendors) {
  std::vector<std::string> Names;
  for (const Target &T : Targets)
    if (T.DefaultFor.has(Use) && Vendors.admits(T.vendor()))
      Names.push_back(T.Name.str());
  return Names;
}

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
