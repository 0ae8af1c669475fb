#include "Reader/DeviceElf.h"

#include "Support/Error.h"

using namespace llvm;
using namespace llvm::object;

namespace atomcheck {
namespace {

template <class Range>
Error checkRelocations(const ELF64LEFile &File, const ELF64LE::Shdr &Section, Expected<Range> All) {
  const ELF64LE::Shdr *Symbols = nullptr;
  if (!All)
    return All.takeError();
  if (Error E = File.getSection(Section.sh_link).moveInto(Symbols))
    return E;
  for (const auto &R : *All)
    if (Error E = File.getRelocationSymbol(R, Symbols).takeError())
      return E;
  return Error::success();
}

Error checkSection(const ELF64LEFile &File, const ELF64LE::Shdr &Section) {
  switch (Section.sh_type) {
  case ELF::SHT_SYMTAB:
  case ELF::SHT_DYNSYM:
    return File.symbols(&Section).takeError();
  case ELF::SHT_REL:
    return checkRelocations(File, Section, File.rels(Section));
  case ELF::SHT_RELA:
    return checkRelocations(File, Section, File.relas(Section));
  case ELF::SHT_CREL:
    return fail("it has compact relocations, which no GPU loader reads");
  default:
    return Error::success();
  }
}

bool isRead(const ELF64LEFile &File, const ELF64LE::Shdr &Section) {
  StringRef Name = expectedToOptional(File.getSectionName(Section)).value_or("");
  return (Section.sh_flags & ELF::SHF_EXECINSTR) || Name.starts_with(".text") ||
         Name.starts_with(".debug");
}

Error check(const ELF64LEFile &File) {
  ELF64LE::ShdrRange Sections;
  if (Error E = File.sections().moveInto(Sections))
    return E;
  if (Sections.empty())
    return fail("it has no section headers");
  // Code and tables are read, so sections of those that share their bytes would multiply the work.
  // Other sections may: cubins from sm_100 on give one constant bank several names.
  uint64_t Room = File.getBufSize();
  for (const ELF64LE::Shdr &Section : Sections) {
    if (!is_contained({ELF::SHT_REL, ELF::SHT_RELA}, Section.sh_type) && !isRead(File, Section))
      continue;
    if (Section.sh_size > Room)
      return fail("its sections claim more bytes than it has");
    Room -= Section.sh_size;
  }
  for (const ELF64LE::Shdr &Section : Sections)
    if (Error E = checkSection(File, Section))
      return E;
  return Error::success();
}

} // namespace

Expected<ELF64LEObjectFile> openDeviceElf(StringRef Bytes, unsigned Machine, StringRef What) {
  Expected<ELF64LEObjectFile> Object = ELF64LEObjectFile::create(MemoryBufferRef(Bytes, ""));
  if (!Object)
    return fail("not " + What + ", or a truncated one: " + toString(Object.takeError()));
  const ELF64LE::Ehdr &Header = Object->getELFFile().getHeader();
  if (!Header.checkMagic() || Header.getFileClass() != ELF::ELFCLASS64)
    return fail("not " + What + ": it is no 64-bit ELF file");
  if (Header.e_machine != Machine)
    return fail("not " + What + ": it holds another machine's code");
  if (Error E = check(Object->getELFFile()))
    return fail(What + " is corrupt: " + toString(std::move(E)));
  return Object;
}

std::vector<std::pair<SectionRef, ELFRelocationRef>>
relocationsOf(const ObjectFile &Object, function_ref<bool(SectionRef)> Wanted) {
  std::vector<std::pair<SectionRef, ELFRelocationRef>> Found;
  for (const SectionRef &Section : Object.sections()) {
    std::optional<section_iterator> Patched = expectedToOptional(Section.getRelocatedSection());
    if (!Patched || *Patched == Object.section_end() || !Wanted(**Patched))
      continue;
    for (const RelocationRef &R : Section.relocations())
      if (R.getSymbol() != Object.symbol_end())
        Found.emplace_back(**Patched, R);
  }
  return Found;
}

} // namespace atomcheck
