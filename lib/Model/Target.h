// The one table of GPU targets.
#pragma once

#include "Model/Atomic.h"
#include "llvm/Support/Error.h"

namespace atomcheck {

enum class Vendor : uint8_t { AMD, NVIDIA };

/// Targets of one family order memory with the same instructions.
enum class Family : uint8_t { GFX9, GFX90A, GFX942, GFX10, GFX12, SM };

/// Where a family needs an instruction to order memory. AMD's are from "Memory Model" in LLVM's
/// AMDGPUUsage; NVIDIA's are what ptxas makes of PTX's `.release`, `.acquire` and `fence.sc`.
struct MemoryModel {
  /// The narrowest scope at which a release needs a write-back or a barrier; none if it never does.
  std::optional<enum Scope> ReleaseFrom;
  /// The narrowest scope at which an acquire needs an invalidation.
  enum Scope AcquireFrom = Scope::Device;
  /// Whether an instruction's scope is the one chosen, and not merely one that it is good for.
  bool EncodesScope = false;
};

/// What a target is chosen for when the user names none.
enum class Default : uint8_t { Matrix, Inspect, Run };

/// Atomic hardware that only some targets have. Rules.cpp gives the source of each.
enum class Feature : uint8_t {
  // AMD
  SharedAddF64,
  SharedAddPacked,
  GlobalAddF32NoReturn,
  GlobalAddF32,
  AddF32KeepsDenormals,
  GlobalAddF64,
  GlobalAddPackedF16NoReturn,
  GlobalAddPackedF16,
  /// Packed bfloat16 on global memory, and both packed types through flat pointers.
  FlatAddPacked,
  GlobalMinMaxF32,
  GlobalMinMaxF64,
  GlobalSubSat,
  /// Conditional and saturating subtracts, on global and shared memory.
  SubCond,
  /// Device-scope atomics work on fine-grained and remote memory.
  FineGrainedAtomics,
  // NVIDIA
  ScopedAtomics,
  OrderedAtomics,
  /// 128-bit exchange and CAS, vector adds, bfloat16 adds and cluster scope.
  WideAtomics,
};

struct Target {
  llvm::StringLiteral Name;
  enum Family Family;
  Set<Feature> Features;
  /// AMD: its number in the flags of an ELF header.
  unsigned ElfNumber = 0;
  /// The first Clang release that knows the target, or 19 if that one does.
  unsigned FirstClang = 19;
  /// The quick scan of binaries was held against the vendor's disassembler; see test/Binary.
  bool QuickScan = false;
  Set<Default> DefaultFor = {};

  unsigned waveSize() const { return Family < Family::GFX10 ? 64 : 32; }
  const MemoryModel &memoryModel() const;
  Vendor vendor() const { return Family == Family::SM ? Vendor::NVIDIA : Vendor::AMD; }
  bool isAMD() const { return vendor() == Vendor::AMD; }
  bool has(Feature F) const { return Features.has(F); }
  /// 90 for sm_90; 0 on AMD.
  unsigned sm() const;
};

llvm::ArrayRef<Target> allTargets();

/// The names of the targets that are a default for that use, of those vendors or else of all.
std::vector<std::string> defaultTargets(Default Use, Set<Vendor> Vendors = {});

/// Accepts variants too, such as `gfx90a:xnack-` and `sm_90a`. Null if there is no such row.
const Target *findTarget(llvm::StringRef Arch);
/// The same, with an error that lists the known targets.
llvm::Expected<const Target *> lookupTarget(llvm::StringRef Arch);

} // namespace atomcheck
