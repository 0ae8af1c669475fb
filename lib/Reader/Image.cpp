#include "Reader/Image.h"

#include "Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/MD5.h"

#include <lz4.h>

using namespace llvm;

namespace atomcheck {

Error addImage(Image I, Images &Into) {
  if (uint64_t Size = std::max<uint64_t>(I.size(), I.Stored.size()); Size > MaxImageSize)
    return fail("a piece of GPU code claims " + Twine(Size) + " bytes, past the limit of " +
                Twine(MaxImageSize >> 30) + " GiB");
  Into.push_back(std::move(I));
  return Error::success();
}

/// `Size` is the room at `Out`, and becomes the number of bytes written.
static Error decompress(const Image &I, char *Out, size_t &Size) {
  if (I.Packed == Packing::Lz4) {
    int Written = LZ4_decompress_safe(I.Stored.data(), Out, I.Stored.size(), Size);
    Size = Written;
    return Written < 0 ? fail("not valid LZ4") : Error::success();
  }
  bool IsZlib = I.Packed == Packing::Zlib;
  if (const char *Reason = compression::getReasonIfUnsupported(IsZlib ? compression::Format::Zlib
                                                                      : compression::Format::Zstd))
    return fail(Reason);
  ArrayRef<uint8_t> In = arrayRefFromStringRef(I.Stored);
  auto *Bytes = reinterpret_cast<uint8_t *>(Out);
  return IsZlib ? compression::zlib::decompress(In, Bytes, Size)
                : compression::zstd::decompress(In, Bytes, Size);
}

Expected<std::unique_ptr<MemoryBuffer>> unpack(const Image &I) {
  if (I.Packed == Packing::None)
    return MemoryBuffer::getMemBuffer(I.Stored, "", /*RequiresNullTerminator=*/false);
  // Pages that a false size never fills cost nothing.
  std::unique_ptr<WritableMemoryBuffer> Buffer =
      WritableMemoryBuffer::getNewUninitMemBuffer(I.UnpackedSize);
  if (!Buffer)
    return fail("no memory to unpack " + Twine(I.UnpackedSize) + " bytes");
  size_t Size = I.UnpackedSize;
  if (Error E = decompress(I, Buffer->getBufferStart(), Size))
    return fail("its compressed code cannot be unpacked: " + toString(std::move(E)));
  if (Size != I.UnpackedSize)
    return fail("its compressed code unpacks to " + Twine(Size) + " bytes, and claims " +
                Twine(I.UnpackedSize));
  if (I.Digest && *I.Digest != MD5Hash(StringRef(Buffer->getBufferStart(), Size)))
    return fail("its compressed code does not match its checksum");
  return Buffer;
}

} // namespace atomcheck
