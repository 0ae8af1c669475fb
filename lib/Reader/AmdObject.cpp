// The symbols tell where functions lie, and LLVM's DWARF reader gives their inlining chains.
#include "Reader/AmdObject.h"

#include "Reader/AmdJumps.h"
#include "Reader/DeviceElf.h"
#include "Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"

#include <map>

using namespace llvm;
using namespace llvm::object;

namespace atomcheck {
namespace {

/// In an object that is not linked, each section starts at 0. Calls, and LLVM's search for the
/// inlined function at an address, need each to have an address of its own.
uint64_t shiftOf(const SectionRef &Section) {
  return Section.isText() && Section.getObject()->isRelocatableObject() ? Section.getIndex() << 32
                                                                        : 0;
}

struct SectionsApart : LoadedObjectInfoHelper<SectionsApart> {
  uint64_t getSectionLoadAddress(const SectionRef &Section) const override {
    return shiftOf(Section);
  }
};

References referencesOf(const ELFObjectFileBase &Object) {
  References Found;
  for (auto [Section, R] : relocationsOf(Object, [](SectionRef S) { return S.isText(); })) {
    ELFSymbolRef Symbol(*R.getSymbol());
    Reference &To = Found[shiftOf(Section) + R.getOffset()];
    To.Name = expectedToOptional(Symbol.getName()).value_or("");
    // The addend holds the 4 bytes from the address that `s_getpc` gave to the literal, and for a
    // local function its place in the section.
    constexpr uint64_t ToLiteral = 4;
    uint64_t Offset = Symbol.getELFType() == ELF::STT_SECTION
                          ? expectedToOptional(R.getAddend()).value_or(0) - ToLiteral
                          : expectedToOptional(Symbol.getValue()).value_or(0);
    std::optional<section_iterator> Home = expectedToOptional(Symbol.getSection());
    if (Home && *Home != Object.section_end())
      To.Address = shiftOf(**Home) + Offset;
  }
  return Found;
}

Frames locate(DWARFContext &Dwarf, SectionedAddress Address) {
  DIInliningInfo Chain = Dwarf.getInliningInfoForAddress(
      Address, {DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath, DINameKind::None});
  Frames Result;
  for (unsigned I = 0; I < Chain.getNumberOfFrames(); ++I)
    if (const DILineInfo &L = Chain.getFrame(I); L.FileName != DILineInfo::BadString)
      Result.push_back({sourcePath(L.FileName, ""), L.Line, L.Column});
  return Result;
}

struct Extent {
  std::string Name;
  uint64_t Start = 0, Size = 0;
};

/// By section index, then address. Of several names for one function, the first stands.
using Extents = std::map<uint64_t, std::map<uint64_t, Extent>>;

Expected<Extents> functionSymbols(const ELFObjectFileBase &Object) {
  Extents Found;
  for (ELFSymbolRef Symbol :
       Object.symbols().empty() ? Object.getDynamicSymbolIterators() : Object.symbols()) {
    if (Symbol.getELFType() != ELF::STT_FUNC)
      continue;
    StringRef Name;
    uint64_t Start = 0;
    section_iterator Section = Object.section_end();
    if (Error E = Symbol.getName().moveInto(Name))
      return E;
    if (Error E = Symbol.getAddress().moveInto(Start))
      return E;
    if (Error E = Symbol.getSection().moveInto(Section))
      return E;
    if (Section == Object.section_end())
      continue;
    if (uint64_t Offset = Start - Section->getAddress();
        Offset > Section->getSize() || Symbol.getSize() > Section->getSize() - Offset)
      return fail("the function '" + Name + "' lies outside its section");
    Found[Section->getIndex()].try_emplace(Start, Extent{Name.str(), Start, Symbol.getSize()});
  }
  return Found;
}

bool isPadding(StringRef Bytes) {
  constexpr uint32_t Nop = 0xbf800000, CodeEnd = 0xbf9f0000;
  for (; Bytes.size() >= 4; Bytes = Bytes.drop_front(4))
    if (!is_contained({0U, Nop, CodeEnd}, support::endian::read32le(Bytes.data())))
      return false;
  return true;
}

/// Covers all the code of a section: stripping removes the symbols of local functions, and
/// hand-written assembly often gives no sizes.
std::vector<Extent> cover(StringRef Contents, uint64_t Base, std::map<uint64_t, Extent> Symbols) {
  std::vector<Extent> All;
  uint64_t Done = Base, End = Base + Contents.size();
  auto FillUpTo = [&](uint64_t Address) {
    if (!isPadding(Contents.slice(Done - Base, Address - Base)))
      All.push_back({"(no symbol, at 0x" + utohexstr(Done, true) + ")", Done, Address - Done});
  };
  for (auto It = Symbols.begin(); It != Symbols.end(); ++It) {
    Extent &E = It->second;
    FillUpTo(E.Start);
    uint64_t Room = (std::next(It) == Symbols.end() ? End : std::next(It)->first) - E.Start;
    E.Size = E.Size ? std::min(E.Size, Room) : Room;
    Done = E.Start + E.Size;
    All.push_back(std::move(E));
  }
  FillUpTo(End);
  return All;
}

bool holds(const Function &F, Kind K) {
  return any_of(F.Code, [&](const Inst &I) { return I.Kind == K; });
}

bool takesPartInCalls(const Function &F) { return holds(F, Kind::Call) || !holds(F, Kind::Exit); }

} // namespace

Error readAmdObject(StringRef Bytes, AmdDecoder &Decoder, FunctionFilter Wanted,
                    function_ref<void(ArrayRef<Function>)> Visit) {
  Expected<ELF64LEObjectFile> Object = openDeviceElf(Bytes, ELF::EM_AMDGPU, "an AMD code object");
  if (!Object)
    return Object.takeError();
  const ELF64LE::Ehdr &Header = Object->getELFFile().getHeader();
  if (Header.e_ident[ELF::EI_OSABI] == ELF::ELFOSABI_AMDGPU_HSA &&
      Header.e_ident[ELF::EI_ABIVERSION] == ELF::ELFABIVERSION_AMDGPU_HSA_V2)
    return fail("the code object has version 2; atomcheck reads version 3 and later");
  Extents Symbols;
  if (Error E = functionSymbols(*Object).moveInto(Symbols))
    return E;
  References Relocated = referencesOf(*Object);
  SectionsApart Layout;
  std::unique_ptr<DWARFContext> Dwarf =
      DWARFContext::create(*Object, DWARFContext::ProcessDebugRelocations::Process, &Layout, "",
                           consumeError, consumeError);

  struct Body {
    std::string Name;
    StringRef Bytes;
    SectionedAddress Start;
    bool Visited = false;
  };
  std::vector<Body> Bodies;
  for (const SectionRef &Section : Object->sections()) {
    StringRef Contents;
    if (!Section.isText())
      continue;
    if (Error E = Section.getContents().moveInto(Contents))
      return E;
    uint64_t Index = Section.getIndex(), Base = Section.getAddress();
    uint64_t DwarfIndex = Object->isRelocatableObject() ? Index : SectionedAddress::UndefSection;
    for (Extent &E : cover(Contents, Base, std::move(Symbols[Index])))
      if (E.Size)
        Bodies.push_back({std::move(E.Name),
                          Contents.substr(E.Start - Base, E.Size),
                          {shiftOf(Section) + E.Start, DwarfIndex}});
  }
  stable_sort(Bodies,
              [](const Body &A, const Body &B) { return A.Start.Address < B.Start.Address; });

  auto Decode = [&](const Body &B) {
    Function F{B.Name};
    Decoder.decode(B.Bytes, B.Start.Address, F);
    resolveJumps(F, Relocated);
    if (Dwarf->getNumCompileUnits())
      F.Locate = [&Dwarf, Index = B.Start.SectionIndex](const Inst &I) {
        return locate(*Dwarf, {I.Address, Index});
      };
    return F;
  };

  bool CasMeetsCall = false;
  for (Body &B : Bodies) {
    if (!Wanted(B.Name, B.Bytes))
      continue;
    Decoder.limitMemory();
    Function F = Decode(B);
    B.Visited = !holds(F, Kind::Cas) || !takesPartInCalls(F);
    CasMeetsCall |= !B.Visited;
    if (B.Visited)
      Visit(F);
  }
  if (!CasMeetsCall)
    return Error::success();

  std::vector<Function> Together;
  for (const Body &B : Bodies)
    if (Function F = Decode(B); takesPartInCalls(F)) {
      // What was visited still calls, but has no operations of its own to report again.
      F.IsContext = B.Visited;
      Together.push_back(std::move(F));
    }
  Visit(Together);
  return Error::success();
}

} // namespace atomcheck
