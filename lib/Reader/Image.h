// One piece of GPU code inside a binary, and how to unpack it.
#pragma once

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <vector>

namespace atomcheck {

/// No image may unpack to more than this.
constexpr uint64_t MaxImageSize = uint64_t(1) << 30;

enum class Form : uint8_t {
  AmdObject,
  Cubin,
  Ptx,
  /// LLVM bitcode, NVIDIA's LTO IR or SPIR-V.
  Intermediate,
  /// A compressed offload bundle, whose targets show only once it is unpacked.
  Bundle,
};

enum class Packing : uint8_t { None, Zlib, Zstd, Lz4 };

struct Image {
  enum Form Form = Form::Intermediate;
  /// Such as `gfx90a:xnack-` or `sm_90a`; empty where it is not known.
  std::string Arch;
  /// As they lie in the file.
  llvm::StringRef Stored;
  Packing Packed = Packing::None;
  /// Once unpacked, as the file claims.
  uint64_t UnpackedSize = 0;
  /// The lower half of the MD5 of the unpacked bytes, where the file gives it.
  std::optional<uint64_t> Digest;
  /// The fat binary around it has a cubin for the same target; for any target.
  bool HasOwnCubin = false, HasAnyCubin = false;
  /// It lies among the host's data, where the vendor's tools do not look and its runtime does not
  /// load it unasked.
  bool InData = false;

  uint64_t size() const { return Packed == Packing::None ? Stored.size() : UnpackedSize; }
};

using Images = std::vector<Image>;

/// Adds the image, unless it claims a size past the limit.
llvm::Error addImage(Image I, Images &Into);

/// Refers to the stored bytes if they are not packed.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> unpack(const Image &I);

} // namespace atomcheck
