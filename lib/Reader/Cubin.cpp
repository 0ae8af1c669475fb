#include "Reader/Cubin.h"

#include "Model/Error.h"
#include "Reader/Isa.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/DebugInfo/DWARF/DWARFDebugLine.h"
#include "llvm/Object/ELFObjectFile.h"

#include <map>

using namespace llvm;
using namespace llvm::object;

namespace atomcheck {
namespace {

constexpr uint64_t InstructionSize = 16;

/// `.nv_debug_line_sass` is a DWARF line table whose lines are those of the PTX. `nvdisasm -gi`
/// can give wrong source lines, so the chain is taken from the PTX instead.
void readPtxLines(const ELF64LEObjectFile &Object, SectionRef Table,
                  const std::map<uint64_t, CubinFunction *> &BySection) {
  // Each sequence starts at 0, and a relocation, in the same order, says in which function.
  std::map<uint64_t, CubinFunction *> Owners;
  for (const SectionRef &Section : Object.sections()) {
    std::optional<section_iterator> Patched = expectedToOptional(Section.getRelocatedSection());
    if (!Patched || *Patched == Object.section_end() || **Patched != Table)
      continue;
    for (const RelocationRef &R : Section.relocations()) {
      if (R.getSymbol() == Object.symbol_end())
        continue;
      std::optional<section_iterator> Code = expectedToOptional(R.getSymbol()->getSection());
      auto Found = Code && *Code != Object.section_end() ? BySection.find((*Code)->getIndex())
                                                         : BySection.end();
      Owners[R.getOffset()] = Found == BySection.end() ? nullptr : Found->second;
    }
  }

  DWARFDataExtractor Data(expectedToOptional(Table.getContents()).value_or(""), true, 8);
  std::unique_ptr<DWARFContext> Context = DWARFContext::create({}, 8, true);
  auto Owner = Owners.begin();
  for (uint64_t Offset = 0; Data.isValidOffset(Offset);) {
    DWARFDebugLine::LineTable Lines;
    if (Error E = Lines.parse(Data, &Offset, *Context, nullptr, consumeError))
      return consumeError(std::move(E));
    for (const DWARFDebugLine::Row &Row : Lines.Rows) {
      if (Owner == Owners.end())
        return;
      if (Row.EndSequence)
        ++Owner;
      else if (Owner->second)
        Owner->second->PtxLines.emplace_back(Row.Address.Address, Row.Line);
    }
  }
}

} // namespace

unsigned CubinFunction::ptxLine(uint64_t Offset) const {
  auto After = partition_point(PtxLines, [&](const auto &Row) { return Row.first <= Offset; });
  return After == PtxLines.begin() ? 0 : std::prev(After)->second;
}

Expected<std::vector<CubinFunction>> readCubin(StringRef Bytes) {
  Expected<ELF64LEObjectFile> Object = ELF64LEObjectFile::create(MemoryBufferRef(Bytes, ""));
  if (!Object)
    return fail("not a cubin: " + toString(Object.takeError()));
  if (Object->getELFFile().getHeader().e_machine != ELF::EM_CUDA)
    return fail("not a cubin: it holds another machine's code");

  std::vector<CubinFunction> Functions;
  std::vector<uint64_t> Indices;
  std::optional<SectionRef> LineTable;
  for (const SectionRef &Section : Object->sections()) {
    StringRef Name;
    if (Error E = Section.getName().moveInto(Name))
      return E;
    if (Name == ".nv_debug_line_sass")
      LineTable = Section;
    if (!Name.consume_front(".text."))
      continue;
    Indices.push_back(Section.getIndex());
    if (Error E = Section.getContents().moveInto(Functions.emplace_back(CubinFunction{Name}).Bytes))
      return E;
  }
  if (LineTable) {
    std::map<uint64_t, CubinFunction *> BySection;
    for (auto [Index, F] : zip(Indices, Functions))
      BySection[Index] = &F;
    readPtxLines(*Object, *LineTable, BySection);
  }
  return Functions;
}

Expected<std::vector<Function>> decodeSass(ArrayRef<StringRef> Runs, RawDisassembler Disassemble) {
  std::string Joined;
  std::vector<uint64_t> Ends;
  for (StringRef Run : Runs) {
    if (Run.size() % InstructionSize)
      return fail("the machine code is not a whole number of 16-byte instructions");
    // Padding makes up half of a small kernel, and is all the same instruction.
    while (Run.size() > 2 * InstructionSize &&
           Run.take_back(InstructionSize).starts_with("\x18\x79"))
      Run = Run.drop_back(InstructionSize);
    Joined += Run;
    Ends.push_back(Joined.size());
  }
  std::vector<Function> Functions(Runs.size(), Function{"", {}, sassEffects});
  if (Joined.empty())
    return Functions;
  Expected<std::string> Text = Disassemble(Joined);
  if (!Text)
    return Text.takeError();

  size_t Current = 0;
  uint64_t Next = 0;
  for (StringRef Line : split(*Text, '\n')) {
    Line = Line.ltrim();
    uint64_t Address = 0;
    if (!Line.consume_front("/*") || Line.consumeInteger(16, Address) || !Line.consume_front("*/"))
      continue;
    if (Address != Next || Next >= Joined.size())
      break;
    Next += InstructionSize;
    while (Address >= Ends[Current])
      ++Current;
    uint64_t Start = Current ? Ends[Current - 1] : 0;
    Inst &I = Functions[Current].Code.emplace_back();
    I.Address = Address - Start;
    I.Text = Line.split(';').first.trim();
    describeSass(I);
    if (I.Target != Inst::Nowhere) {
      // Make the text agree with the addresses beside it.
      I.Target -= Start;
      I.Text = I.Text.substr(0, I.Text.rfind("0x") + 2) + utohexstr(I.Target, /*LowerCase=*/true);
    }
  }
  if (Next != Joined.size())
    return fail("nvdisasm decoded " + Twine(Next / InstructionSize) + " of " +
                Twine(Joined.size() / InstructionSize) + " instructions");
  return Functions;
}

} // namespace atomcheck
