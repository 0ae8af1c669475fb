// Containers nest: an archive holds objects, whose sections hold bundles, which hold code objects.
#include "Reader/Container.h"

#include "Reader/AmdArch.h"
#include "Reader/Cubin.h"
#include "Reader/FatBinary.h"
#include "Reader/OffloadBundle.h"
#include "Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ELF.h"

using namespace llvm;
using namespace llvm::object;

namespace atomcheck {
namespace {

constexpr StringLiteral ElfMagic = "\x7F"
                                   "ELF";
constexpr unsigned MaxDepth = 8;

bool isPack(StringRef Bytes) {
  return any_of(std::array{FatBinaryMagic, BundleMagic, CompressedBundleMagic, OffloadBinaryMagic},
                [&](StringRef Magic) { return Bytes.starts_with(Magic); });
}

Error read(StringRef Bytes, unsigned Depth, Images &Into);

/// An entry is known to be device code, whatever it looks like.
Error readEntry(StringRef Bytes, StringRef Arch, unsigned Depth, Images &Into) {
  if (isContainer(Bytes))
    return read(Bytes, Depth, Into);
  if (StringRef Own = Bytes.take_front(4096).split("\n.target ").second; !Own.empty())
    return addImage({Form::Ptx, Own.substr(0, Own.find_first_of(", \r\n")).str(), Bytes}, Into);
  if (Bytes.starts_with("BC\xC0\xDE") || Bytes.starts_with("\x03\x02\x23\x07"))
    return addImage({Form::Intermediate, Arch.str(), Bytes}, Into);
  return fail("an entry" + (Arch.empty() ? "" : " for " + Arch) +
              " is neither a code object, PTX, bitcode nor SPIR-V");
}

/// A linker joins the fat binaries or bundles of its objects, with zeros between them.
Error readPacks(StringRef Bytes, unsigned Depth, Images &Into) {
  auto Visit = [&](StringRef Entry, StringRef Arch) { return readEntry(Entry, Arch, Depth, Into); };
  while (!(Bytes = Bytes.ltrim('\0')).empty()) {
    if (!isPack(Bytes))
      return fail("it has " + Twine(Bytes.size()) +
                  " bytes where a fat binary or an offload bundle should begin");
    Expected<uint64_t> Size = Bytes.starts_with(FatBinaryMagic) ? readFatBinary(Bytes, Into)
                              : Bytes.starts_with(BundleMagic)  ? readBundle(Bytes, Visit)
                              : Bytes.starts_with(OffloadBinaryMagic)
                                  ? readOffloadBinary(Bytes, Visit)
                                  : readCompressedBundle(Bytes, Into);
    if (!Size)
      return Size.takeError();
    Bytes = Bytes.drop_front(*Size);
  }
  return Error::success();
}

bool holdsPacks(StringRef Section) {
  return is_contained({".nv_fatbin", "__nv_relfatbin", ".hip_fatbin", ".llvm.offloading"}, Section);
}

/// HIP's relocatable objects have a section for each target.
bool holdsEntry(StringRef Section) {
  return Section.consume_front(BundleMagic) && !Section.starts_with("host-");
}

bool holdsData(StringRef Section) {
  return any_of(std::array{".rodata", ".data", ".lrodata", ".ldata"},
                [&](StringRef Prefix) { return Section.starts_with(Prefix); });
}

Error readHost(const ELF64LEFile &File, unsigned Depth, Images &Into) {
  ELF64LE::ShdrRange Sections;
  StringRef Names;
  if (Error E = File.sections().moveInto(Sections))
    return fail("the ELF file is truncated or corrupt: " + toString(std::move(E)));
  if (Error E = File.getSectionStringTable(Sections).moveInto(Names))
    return E;
  std::vector<std::pair<StringRef, const ELF64LE::Shdr *>> Found;
  bool IsDeviceLinked = false;
  for (const ELF64LE::Shdr &Section : Sections) {
    StringRef Name;
    if (Error E = File.getSectionName(Section, Names).moveInto(Name))
      return E;
    IsDeviceLinked |= Name == ".nv_fatbin" && File.getHeader().e_type != ELF::ET_REL;
    if (Section.sh_type != ELF::SHT_NOBITS &&
        (holdsPacks(Name) || holdsEntry(Name) || holdsData(Name)))
      Found.emplace_back(Name, &Section);
  }
  uint64_t Room = File.getBufSize();
  for (auto [Name, Section] : Found) {
    // What nvlink linked stays in the file beside its result, and would count twice.
    if (IsDeviceLinked && Name == "__nv_relfatbin")
      continue;
    ArrayRef<uint8_t> Contents;
    if (Error E = File.getSectionContents(*Section).moveInto(Contents))
      return fail("the ELF file is truncated or corrupt: " + toString(std::move(E)));
    if (Contents.size() > Room)
      return fail("the sections of the ELF file overlap");
    Room -= Contents.size();
    StringRef Bytes = toStringRef(Contents);
    if (holdsData(Name))
      findFatBinaries(Bytes, Into);
    else if (Error E = holdsEntry(Name) ? readEntry(Bytes, archOfBundleId(Name), Depth, Into)
                                        : readPacks(Bytes, Depth, Into))
      return E;
  }
  return Error::success();
}

Error readElf(StringRef Bytes, unsigned Depth, Images &Into) {
  Expected<ELF64LEFile> File = ELF64LEFile::create(Bytes);
  if (!File)
    return fail("the ELF file is truncated: " + toString(File.takeError()));
  const ELF64LE::Ehdr &H = File->getHeader();
  // Neither vendor supports another kind of host.
  if (H.getFileClass() != ELF::ELFCLASS64 || H.getDataEncoding() != ELF::ELFDATA2LSB)
    return Error::success();
  unsigned Abi = H.e_ident[ELF::EI_ABIVERSION];
  if (H.e_machine == ELF::EM_AMDGPU)
    return addImage({Form::AmdObject, archOfAmdObject(H.e_flags, Abi), Bytes}, Into);
  if (H.e_machine == ELF::EM_CUDA)
    return addImage({Form::Cubin, archOfCubin(H.e_flags, Abi), Bytes}, Into);
  return readHost(*File, Depth, Into);
}

Error readArchive(StringRef Bytes, unsigned Depth, Images &Into) {
  std::unique_ptr<Archive> Library;
  if (Error E = Archive::create(MemoryBufferRef(Bytes, "")).moveInto(Library))
    return E;
  Error Failure = Error::success();
  for (const Archive::Child &Child : Library->children(Failure)) {
    Expected<MemoryBufferRef> Member = Child.getMemoryBufferRef();
    if (!Member)
      return Member.takeError();
    if (Member->getBuffer().end() > Bytes.end())
      return fail("the archive is truncated within '" + Member->getBufferIdentifier() + "'");
    if (isContainer(Member->getBuffer()))
      if (Error E = read(Member->getBuffer(), Depth, Into))
        return fail("in its member '" + Member->getBufferIdentifier() +
                    "': " + toString(std::move(E)));
  }
  return Failure;
}

Error read(StringRef Bytes, unsigned Depth, Images &Into) {
  if (++Depth > MaxDepth)
    return fail("its containers nest more than " + Twine(MaxDepth) + " deep");
  if (Bytes.starts_with(ElfMagic))
    return readElf(Bytes, Depth, Into);
  if (Bytes.starts_with(ArchiveMagic))
    return readArchive(Bytes, Depth, Into);
  if (isPack(Bytes))
    return readPacks(Bytes, Depth, Into);
  if (Bytes.starts_with(ThinArchiveMagic))
    return fail("it is a thin archive, which holds no code; name its objects");
  if (Bytes.starts_with("PK\x03\x04"))
    return fail("it is a wheel or another zip file; unzip it and name the folder");
  if (Bytes.starts_with("BC\xC0\xDE"))
    return fail("it is LLVM bitcode; give it a name that ends in .bc to have it compiled");
  return fail(Bytes.empty()
                  ? "it is empty"
                  : "it is not an ELF file, an archive, a fat binary or an offload bundle");
}

} // namespace

bool isContainer(StringRef Start) {
  return Start.starts_with(ElfMagic) || Start.starts_with(ArchiveMagic) || isPack(Start);
}

Expected<Images> findImages(StringRef Bytes) {
  Images Found;
  if (Error E = read(Bytes, 0, Found))
    return E;
  return Found;
}

} // namespace atomcheck
