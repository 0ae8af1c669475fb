#include "Reader/Cubin.h"

#include "Reader/CubinLines.h"
#include "Reader/DeviceElf.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

using namespace llvm;
using namespace llvm::object;

namespace atomcheck {
namespace {

using BySection = std::map<uint64_t, CubinFunction *>;

/// Each sequence of a line table starts at an address that a relocation gives.
LineAnchors anchorsOf(const ELF64LEObjectFile &Object, SectionRef Table,
                      const BySection &Functions) {
  LineAnchors Anchors;
  for (auto [Section, R] : relocationsOf(Object, [&](SectionRef S) { return S == Table; })) {
    std::optional<section_iterator> Code = expectedToOptional(R.getSymbol()->getSection());
    if (!Code || *Code == Object.section_end())
      continue;
    if (auto Found = Functions.find((*Code)->getIndex()); Found != Functions.end())
      Anchors[R.getOffset()] = {Found->second,
                                expectedToOptional(R.getSymbol()->getValue()).value_or(0) +
                                    expectedToOptional(R.getAddend()).value_or(0)};
  }
  return Anchors;
}

template <class Row> const Row *rowAt(const std::vector<Row> &Rows, uint64_t Offset) {
  auto After = partition_point(Rows, [&](const Row &R) { return R.first <= Offset; });
  return After == Rows.begin() ? nullptr : &*std::prev(After);
}

/// ptxas starts no row where only the outer frames change, so a row's chain is sure for its first
/// instruction alone. Each instruction's PTX line is sure, and one PTX line has one chain.
std::map<uint64_t, Frames> chainsOfAtomics(const Function &Code, const CubinFunction &From) {
  std::map<unsigned, const Frames *> ByPtxLine;
  for (const auto &[Offset, Chain] : From.Chains)
    ByPtxLine[From.ptxLine(Offset)] = &Chain;
  std::set<unsigned> AtomicLines;
  for (const Inst &I : Code.Code)
    if (I.isAtomic())
      AtomicLines.insert(From.ptxLine(I.Address));

  std::map<uint64_t, Frames> Chains;
  for (const Inst &I : Code.Code) {
    const auto *Row = I.isAtomic() ? rowAt(From.Chains, I.Address) : nullptr;
    if (!Row || Row->second.empty())
      continue;
    unsigned Line = From.ptxLine(I.Address), RowLine = From.ptxLine(Row->first);
    if (auto Known = ByPtxLine.find(Line); Line && Known != ByPtxLine.end()) {
      Chains[I.Address] = *Known->second;
      continue;
    }
    // The row may start at an operand that the same call prepares, just before in the PTX.
    auto Between =
        make_range(ByPtxLine.lower_bound(std::min(RowLine, Line)), ByPtxLine.lower_bound(Line));
    if (RowLine <= Line && *AtomicLines.lower_bound(RowLine) == Line &&
        all_of(Between, [&](const auto &Other) { return *Other.second == Row->second; }))
      Chains[I.Address] = Row->second;
    else if (authorOf(Row->second.front().File) == Author::User)
      Chains[I.Address] = {Row->second.front()};
  }
  return Chains;
}

} // namespace

unsigned CubinFunction::ptxLine(uint64_t Offset) const {
  const auto *Row = rowAt(PtxLines, Offset);
  return Row ? Row->second : 0;
}

std::string archOfCubin(unsigned Flags, unsigned AbiVersion) {
  if (AbiVersion >= ELF::ELFABIVERSION_CUDA_V2)
    return "sm_" + utostr((Flags & ELF::EF_CUDA_SM_MASK) >> ELF::EF_CUDA_SM_OFFSET);
  return "sm_" + utostr(Flags & ELF::EF_CUDA_SM);
}

Expected<std::vector<CubinFunction>> readCubin(StringRef Bytes, bool WithChains) {
  Expected<ELF64LEObjectFile> Object = openDeviceElf(Bytes, ELF::EM_CUDA, "a cubin");
  if (!Object)
    return Object.takeError();

  std::vector<CubinFunction> Functions;
  std::vector<uint64_t> Indices;
  std::optional<SectionRef> PtxTable, SourceTable;
  for (const SectionRef &Section : Object->sections()) {
    StringRef Name, Code;
    if (Error E = Section.getName().moveInto(Name))
      return E;
    if (Name == ".nv_debug_line_sass")
      PtxTable = Section;
    if (Name == ".debug_line" && WithChains)
      SourceTable = Section;
    if (!Name.consume_front(".text."))
      continue;
    if (Error E = Section.getContents().moveInto(Code))
      return E;
    Indices.push_back(Section.getIndex());
    Functions.push_back({Name, Code});
  }

  BySection Owners;
  for (auto [Index, F] : zip(Indices, Functions))
    Owners[Index] = &F;
  auto Contents = [](SectionRef S) { return expectedToOptional(S.getContents()).value_or(""); };
  if (PtxTable)
    readPtxLines(Contents(*PtxTable), anchorsOf(*Object, *PtxTable, Owners));
  if (SourceTable)
    readChains(Contents(*SourceTable), anchorsOf(*Object, *SourceTable, Owners));
  for (CubinFunction &F : Functions) {
    stable_sort(F.PtxLines, less_first());
    stable_sort(F.Chains, less_first());
  }
  return Functions;
}

void locateByChains(Function &Code, const CubinFunction &From) {
  if (From.Chains.empty())
    return;
  Code.Locate = [Chains = chainsOfAtomics(Code, From)](const Inst &I) {
    auto Found = Chains.find(I.Address);
    return Found == Chains.end() ? Frames() : Found->second;
  };
}

Expected<std::vector<Function>> decodeSass(SassDecoder &Decoder, ArrayRef<StringRef> Runs,
                                           RawDisassembler Disassemble) {
  for (StringRef Run : Runs) {
    if (Error E = SassDecoder::check(Run))
      return E;
    Decoder.request(Run);
  }
  if (Error E = Decoder.flush(Disassemble))
    return E;
  std::vector<Function> Functions(Runs.size());
  for (auto [Run, F] : zip(Runs, Functions))
    Decoder.append(Run, 0, F);
  return Functions;
}

} // namespace atomcheck
