// The one table of GPU targets.
#pragma once

#include "Model/Enum.h"
#include "llvm/Support/Error.h"

namespace atomcheck {

enum class Vendor : uint8_t { AMD, NVIDIA };

/// Targets of one family order memory with the same instructions.
enum class Family : uint8_t { GFX9, GFX90A, GFX942, GFX10, GFX12, SM };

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
  Family Kind;
  unsigned WaveSize;
  Set<Feature> Features;
  /// The first Clang release that knows the target, or 19 if that one does.
  unsigned FirstClang = 19;
  /// Part of the default matrix.
  bool InMatrix = false;

  Vendor vendor() const { return Kind == Family::SM ? Vendor::NVIDIA : Vendor::AMD; }
  bool isAMD() const { return vendor() == Vendor::AMD; }
  bool has(Feature F) const { return Features.has(F); }
  /// 90 for sm_90; 0 on AMD.
  unsigned sm() const;
};

llvm::ArrayRef<Target> allTargets();

/// Accepts variants too, such as `gfx90a:xnack-` and `sm_90a`. Null if there is no such row.
const Target *findTarget(llvm::StringRef Arch);
/// The same, with an error that lists the known targets.
llvm::Expected<const Target *> lookupTarget(llvm::StringRef Arch);

} // namespace atomcheck
