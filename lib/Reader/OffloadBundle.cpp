// The layouts are those of Clang's ClangOffloadBundler and OffloadingDesign pages. LLVM's own
// readers unpack before a size can be checked, and trust the offsets that they find.
#include "Reader/OffloadBundle.h"

#include "Support/Error.h"
#include "llvm/Support/DataExtractor.h"

using namespace llvm;

namespace atomcheck {
namespace {

/// Hands out the entries of a container, which must lie within it and cannot all share its bytes.
class Entries {
public:
  Entries(StringRef Bytes, StringRef Name) : Bytes(Bytes), Name(Name), Room(Bytes.size()) {}

  Error visit(uint64_t Offset, uint64_t Size, StringRef Arch, EntryVisitor Visit) {
    if (!Size)
      return Error::success();
    if (Offset > Bytes.size() || Size > Bytes.size() - Offset)
      return fail("an entry of " + Name + " claims " + Twine(Size) + " bytes at offset " +
                  Twine(Offset) + ", and there are only " + Twine(Bytes.size()));
    if (Size > Room)
      return fail("the entries of " + Name + " overlap");
    Room -= Size;
    End = std::max(End, Offset + Size);
    return Visit(Bytes.substr(Offset, Size), Arch);
  }

  uint64_t End = 0;

private:
  StringRef Bytes, Name;
  uint64_t Room;
};

/// Clears the cursor's error.
bool ranOut(DataExtractor::Cursor &At) { return errorToBool(At.takeError()); }

} // namespace

StringRef archOfBundleId(StringRef Id) {
  return Id.substr(std::min(Id.find("-gfx"), Id.find("-sm_"))).substr(1);
}

Expected<uint64_t> readBundle(StringRef Bytes, EntryVisitor Visit) {
  DataExtractor Data(Bytes, /*IsLittleEndian=*/true, 8);
  DataExtractor::Cursor At(BundleMagic.size());
  Entries All(Bytes, "an offload bundle");
  for (uint64_t Count = Data.getU64(At); At && Count; --Count) {
    uint64_t Offset = Data.getU64(At), Size = Data.getU64(At);
    StringRef Id = Data.getBytes(At, Data.getU64(At));
    if (At && !Id.starts_with("host-"))
      if (Error E = All.visit(Offset, Size, archOfBundleId(Id), Visit))
        return E;
  }
  if (ranOut(At))
    return fail("the header of an offload bundle is cut short");
  return std::max(All.End, At.tell());
}

Expected<uint64_t> readCompressedBundle(StringRef Bytes, Images &Into) {
  DataExtractor Data(Bytes, /*IsLittleEndian=*/true, 8);
  DataExtractor::Cursor At(CompressedBundleMagic.size());
  unsigned Version = Data.getU16(At), Method = Data.getU16(At), Width = Version >= 3 ? 8 : 4;
  uint64_t Size = Version >= 2 ? Data.getUnsigned(At, Width) : Bytes.size();
  Image I{Form::Bundle};
  I.UnpackedSize = Data.getUnsigned(At, Width);
  I.Digest = Data.getU64(At);
  if (ranOut(At))
    return fail("the header of a compressed bundle is cut short");
  if (Version < 1 || Version > 3 || Method > 1)
    return fail("a compressed bundle has version " + Twine(Version) + " and method " +
                Twine(Method) + "; atomcheck reads versions 1 to 3, with zlib or zstd");
  if (Size < At.tell() || Size > Bytes.size())
    return fail("a compressed bundle claims " + Twine(Size) + " bytes, and there are " +
                Twine(Bytes.size()));
  I.Packed = Method ? Packing::Zstd : Packing::Zlib;
  I.Stored = Bytes.slice(At.tell(), Size);
  if (Error E = addImage(std::move(I), Into))
    return E;
  return Size;
}

Expected<uint64_t> readOffloadBinary(StringRef Bytes, EntryVisitor Visit) {
  DataExtractor Data(Bytes, /*IsLittleEndian=*/true, 8);
  DataExtractor::Cursor At(OffloadBinaryMagic.size());
  uint32_t Version = Data.getU32(At);
  uint64_t Size = Data.getU64(At), FirstEntry = Data.getU64(At), Count = Data.getU64(At);
  if (ranOut(At) || Size < At.tell() || Size > Bytes.size())
    return fail("an offload binary is cut short");
  if (Version != 1 && Version != 2)
    return fail("an offload binary has version " + Twine(Version) + "; atomcheck reads 1 and 2");
  Entries All(Bytes.take_front(Size), "an offload binary");
  At.seek(FirstEntry);
  // In version 1 there is one entry, and the field holds its size.
  for (Count = Version == 1 ? 1 : Count; At && Count; --Count) {
    // Kinds, flags and strings: the image's own header says more.
    Data.skip(At, 24);
    uint64_t Offset = Data.getU64(At), Length = Data.getU64(At);
    if (At)
      if (Error E = All.visit(Offset, Length, "", Visit))
        return E;
  }
  if (ranOut(At))
    return fail("an offload binary is cut short");
  return Size;
}

} // namespace atomcheck
