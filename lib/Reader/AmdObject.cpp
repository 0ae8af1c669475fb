// LLVM's disassembler decodes the functions, and its DWARF reader gives their inlining chains.
#include "Reader/AmdObject.h"

#include "Model/Error.h"
#include "Reader/Isa.h"
#include "llvm-c/Disassembler.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Object/ELFObjectFile.h"

#include <map>
#include <mutex>

extern "C" void LLVMInitializeAMDGPUTargetInfo();
extern "C" void LLVMInitializeAMDGPUTargetMC();
extern "C" void LLVMInitializeAMDGPUDisassembler();

using namespace llvm;
using namespace llvm::object;

namespace atomcheck {
namespace {

using Disassembler = std::unique_ptr<void, decltype(&LLVMDisasmDispose)>;

Disassembler makeDisassembler(const Target &T) {
  static std::once_flag Once;
  std::call_once(Once, [] {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUDisassembler();
  });
  return {LLVMCreateDisasmCPU("amdgcn-amd-amdhsa", T.Name.data(), nullptr, 0, nullptr, nullptr),
          LLVMDisasmDispose};
}

void decode(void *Decoder, const Target &T, StringRef Bytes, uint64_t Start, Function &F) {
  char Text[512];
  for (uint64_t Offset = 0; Offset + 4 <= Bytes.size();) {
    auto *At = const_cast<uint8_t *>(Bytes.bytes_begin()) + Offset;
    size_t Size = LLVMDisasmInstruction(Decoder, At, Bytes.size() - Offset, Start + Offset, Text,
                                        sizeof Text);
    if (!Size) {
      F.HasUndecoded = true;
      Offset += 4;
      continue;
    }
    Inst &I = F.Code.emplace_back();
    I.Address = Start + Offset;
    I.Text = StringRef(Text).trim();
    describeAmd(I, T.Kind);
    // A branch holds a signed count of words from the next instruction.
    if (I.Is == Kind::Branch)
      I.Target =
          I.Address + 4 + 4 * int64_t(support::endian::read<int16_t>(At, endianness::little));
    Offset += Size;
  }
}

/// By section index and offset.
using References = std::map<std::pair<uint64_t, uint64_t>, StringRef>;

/// Where code refers to symbols that the object does not define.
References undefinedReferences(const ELFObjectFileBase &Object) {
  References Found;
  for (const SectionRef &Section : Object.sections()) {
    std::optional<section_iterator> Patched = expectedToOptional(Section.getRelocatedSection());
    if (!Patched || *Patched == Object.section_end() || !(*Patched)->isText())
      continue;
    for (const RelocationRef &R : Section.relocations()) {
      symbol_iterator Symbol = R.getSymbol();
      if (Symbol != Object.symbol_end() &&
          expectedToOptional(Symbol->getFlags()).value_or(0) & SymbolRef::SF_Undefined)
        Found[{(*Patched)->getIndex(), R.getOffset()}] =
            expectedToOptional(Symbol->getName()).value_or("");
    }
  }
  return Found;
}

/// In an object that is not linked, each section starts at 0, and LLVM's search for the inlined
/// function at an address ignores sections. So each gets an address of its own.
struct SectionsApart : LoadedObjectInfoHelper<SectionsApart> {
  uint64_t getSectionLoadAddress(const SectionRef &Section) const override {
    return Section.isText() && Section.getObject()->isRelocatableObject() ? Section.getIndex() << 32
                                                                          : 0;
  }
};

Frames locate(DWARFContext &Dwarf, SectionedAddress Address) {
  DIInliningInfo Chain = Dwarf.getInliningInfoForAddress(
      Address, {DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath, DINameKind::None});
  Frames Result;
  for (unsigned I = 0; I < Chain.getNumberOfFrames(); ++I)
    if (const DILineInfo &L = Chain.getFrame(I); L.FileName != DILineInfo::BadString)
      Result.push_back({sourcePath(L.FileName, ""), L.Line, L.Column});
  return Result;
}

} // namespace

Error readAmdObject(StringRef Bytes, const Target &T,
                    function_ref<bool(StringRef, StringRef)> Wanted,
                    function_ref<void(const Function &)> Visit) {
  Expected<ELF64LEObjectFile> Object = ELF64LEObjectFile::create(MemoryBufferRef(Bytes, ""));
  if (!Object)
    return fail("not an AMD code object: " + toString(Object.takeError()));
  if (Object->getELFFile().getHeader().e_machine != ELF::EM_AMDGPU)
    return fail("not an AMD code object: it holds another machine's code");
  Disassembler Decoder = makeDisassembler(T);
  if (!Decoder)
    return fail("the LLVM that atomcheck links has no disassembler for " + T.Name);
  References Undefined = undefinedReferences(*Object);
  SectionsApart Layout;
  std::unique_ptr<DWARFContext> Dwarf =
      DWARFContext::create(*Object, DWARFContext::ProcessDebugRelocations::Process, &Layout, "",
                           consumeError, consumeError);

  const ELFObjectFileBase &Base = *Object;
  for (ELFSymbolRef Symbol :
       Base.symbols().empty() ? Base.getDynamicSymbolIterators() : Base.symbols()) {
    if (Symbol.getELFType() != ELF::STT_FUNC || !Symbol.getSize())
      continue;
    StringRef Name, Contents;
    uint64_t Start = 0;
    section_iterator Section = Object->section_end();
    if (Error E = Symbol.getName().moveInto(Name))
      return E;
    if (Error E = Symbol.getAddress().moveInto(Start))
      return E;
    if (Error E = Symbol.getSection().moveInto(Section))
      return E;
    if (Section == Object->section_end())
      continue;
    if (Error E = Section->getContents().moveInto(Contents))
      return E;
    StringRef Body = Contents.substr(Start - Section->getAddress(), Symbol.getSize());
    if (Body.size() != Symbol.getSize())
      return fail("the function '" + Name + "' lies outside its section");
    if (!Wanted(Name, Body))
      continue;

    Function F{Name.str(), {}, amdEffects};
    decode(Decoder.get(), T, Body, Start, F);
    // A call's address is computed in registers; the relocation is in the literal of an add.
    uint64_t Index = Section->getIndex();
    for (Inst &I : F.Code)
      if (auto It = Undefined.find({Index, I.Address + 4}); It != Undefined.end())
        I.Callee = It->second;
    if (!Object->isRelocatableObject())
      Index = SectionedAddress::UndefSection;
    if (Dwarf->getNumCompileUnits())
      F.Locate = [&](const Inst &I) {
        return locate(*Dwarf, {Layout.getSectionLoadAddress(*Section) + I.Address, Index});
      };
    Visit(F);
  }
  return Error::success();
}

} // namespace atomcheck
