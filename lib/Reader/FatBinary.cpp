// NVIDIA publishes the outer header alone (fatbinary.h of older toolkits). The tests hold the
// layout of an entry against what nvcc writes and cuobjdump reads.
#include "Reader/FatBinary.h"

#include "Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace llvm::support;

namespace atomcheck {
namespace {

struct Header {
  ulittle32_t Magic;
  ulittle16_t Version, Size;
  ulittle64_t EntriesSize;
};

struct Entry {
  enum : uint16_t { Ptx = 1, Cubin = 2 };
  enum : uint64_t { Lz4 = 0x2000, Zstd = 0x8000, ThisArchOnly = 0x100000, FamilyOnly = 0x200000 };

  ulittle16_t Kind, Version;
  ulittle32_t Size;
  ulittle64_t PaddedPayloadSize;
  ulittle32_t PackedSize, Options, CodeVersion, Sm, NameOffset, NameSize;
  ulittle64_t Flags, Reserved, UnpackedSize;
};
static_assert(sizeof(Header) == 16 && sizeof(Entry) == 64);

Expected<Image> imageOf(const Entry &E, StringRef Payload) {
  Image I{E.Kind == Entry::Cubin ? Form::Cubin
          : E.Kind == Entry::Ptx ? Form::Ptx
                                 : Form::Intermediate,
          "sm_" + utostr(E.Sm), Payload};
  I.Arch += E.Flags & Entry::ThisArchOnly ? "a" : E.Flags & Entry::FamilyOnly ? "f" : "";
  if (!(E.Flags & (Entry::Lz4 | Entry::Zstd)))
    return I;
  if (E.PackedSize > Payload.size())
    return fail("the compressed code of a fat binary runs past the end of its entry");
  I.Stored = Payload.take_front(E.PackedSize);
  I.Packed = E.Flags & Entry::Zstd ? Packing::Zstd : Packing::Lz4;
  I.UnpackedSize = E.UnpackedSize;
  return I;
}

void noteCubins(MutableArrayRef<Image> Entries) {
  StringSet<> Archs;
  for (const Image &I : Entries)
    if (I.Form == Form::Cubin)
      Archs.insert(StringRef(I.Arch).rtrim("af"));
  for (Image &I : Entries) {
    I.HasAnyCubin = !Archs.empty();
    I.HasOwnCubin = Archs.contains(StringRef(I.Arch).rtrim("af"));
  }
}

} // namespace

Expected<uint64_t> readFatBinary(StringRef Bytes, Images &Into) {
  if (Bytes.size() < sizeof(Header))
    return fail("the header of a fat binary is cut short");
  const auto &H = *reinterpret_cast<const Header *>(Bytes.data());
  if (H.Version != 1 || H.Size < sizeof(Header))
    return fail("a fat binary has version " + Twine(H.Version.value()) + " and a header of " +
                Twine(H.Size.value()) + " bytes; atomcheck reads version 1");
  StringRef Rest = Bytes.substr(H.Size, H.EntriesSize);
  if (H.Size > Bytes.size() || Rest.size() != H.EntriesSize)
    return fail("a fat binary claims " + Twine(H.EntriesSize.value()) + " bytes, and only " +
                Twine(Rest.size()) + " follow");

  size_t First = Into.size();
  while (!Rest.empty()) {
    const auto *E = reinterpret_cast<const Entry *>(Rest.data());
    if (Rest.size() < sizeof(Entry) || E->Size < sizeof(Entry) || E->Size > Rest.size() ||
        E->PaddedPayloadSize > Rest.size() - E->Size)
      return fail("an entry does not fit into its fat binary");
    Expected<Image> I = imageOf(*E, Rest.substr(E->Size, E->PaddedPayloadSize));
    if (Error Failure = I ? addImage(std::move(*I), Into) : I.takeError())
      return Failure;
    Rest = Rest.drop_front(E->Size + E->PaddedPayloadSize);
  }
  noteCubins(MutableArrayRef(Into).drop_front(First));
  return H.Size + H.EntriesSize;
}

void findFatBinaries(StringRef Data, Images &Into) {
  // Chance gives a false start or two; a file full of them would take quadratic time.
  constexpr unsigned MaxFalseStarts = 64;
  // The magic number, the version and the size of the header.
  static const std::string Start = FatBinaryMagic.str() + std::string("\1\0\x10\0", 4);
  for (unsigned FalseStarts = 0;
       FalseStarts < MaxFalseStarts && !(Data = Data.substr(Data.find(Start))).empty();) {
    size_t Before = Into.size();
    std::optional<uint64_t> Size = expectedToOptional(readFatBinary(Data, Into));
    if (!Size) {
      Into.resize(Before);
      ++FalseStarts;
    }
    for (Image &I : drop_begin(Into, Before))
      I.InData = true;
    Data = Data.drop_front(Size.value_or(1));
  }
}

} // namespace atomcheck
