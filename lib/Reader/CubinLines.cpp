// The tables are DWARF 2 with one more opcode, which gives inlining and which LLVM's reader skips.
#include "Reader/CubinLines.h"

#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/Support/DataExtractor.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace atomcheck {
namespace {

/// Its first operand is the row of the call, counted from 1 within the sequence, or else 0.
constexpr uint8_t InlinedAtOpcode = 0x90;

struct Row {
  uint64_t Address = 0, File = 1, InlinedAt = 0;
  unsigned Line = 1, Column = 0;
};

using SequenceVisitor = function_ref<void(CubinFunction &, ArrayRef<Row>, ArrayRef<std::string>)>;

/// The line program of one compile unit.
class Program {
public:
  Program(StringRef UpToEnd, uint64_t Start, const LineAnchors &Anchors, SequenceVisitor Visit)
      : Data(UpToEnd, /*IsLittleEndian=*/true, 8), At(Start), Anchors(Anchors), Visit(Visit) {}
  ~Program() { consumeError(At.takeError()); }

  void run() {
    if (!readHeader())
      return;
    while (At && !Data.eof(At)) {
      if (uint8_t Opcode = Data.getU8(At); Opcode > OperandCounts.size()) {
        advance(Opcode);
        Now.Line += LineBase + (Opcode - OperandCounts.size() - 1) % LineRange;
        Rows.push_back(Now);
      } else if (Opcode) {
        runStandard(Opcode);
      } else {
        runExtended();
      }
    }
  }

private:
  bool readHeader() {
    unsigned Version = Data.getU16(At);
    uint64_t Size = Data.getU32(At), End = At.tell() + Size;
    Step = Data.getU8(At);
    Data.skip(At, Version == 4 ? 2 : 1);
    LineBase = Data.getS8(At);
    LineRange = Data.getU8(At);
    OperandCounts = Data.getBytes(At, uint8_t(Data.getU8(At) - 1));
    std::vector<StringRef> Folders = {""};
    for (StringRef Name; !(Name = Data.getCStrRef(At)).empty();)
      Folders.push_back(Name);
    for (StringRef Name; !(Name = Data.getCStrRef(At)).empty();) {
      uint64_t Folder = Data.getULEB128(At);
      Files.push_back(sourcePath(Name, Folder < Folders.size() ? Folders[Folder] : ""));
      // Its time and size.
      Data.getULEB128(At);
      Data.getULEB128(At);
    }
    At.seek(End);
    return Version >= 2 && Version <= 4 && LineRange;
  }

  void advance(uint8_t Special) {
    Now.Address += Step * ((Special - OperandCounts.size() - 1) / LineRange);
  }

  void runStandard(uint8_t Opcode) {
    switch (Opcode) {
    case DW_LNS_copy:
      return Rows.push_back(Now);
    case DW_LNS_const_add_pc:
      return advance(255);
    case DW_LNS_advance_pc:
      Now.Address += Step * Data.getULEB128(At);
      return;
    case DW_LNS_fixed_advance_pc:
      Now.Address += Data.getU16(At);
      return;
    case DW_LNS_advance_line:
      Now.Line += unsigned(Data.getSLEB128(At));
      return;
    case DW_LNS_set_file:
      Now.File = Data.getULEB128(At);
      return;
    case DW_LNS_set_column:
      Now.Column = Data.getULEB128(At);
      return;
    default:
      for (uint8_t Count = OperandCounts[Opcode - 1]; Count; --Count)
        Data.getULEB128(At);
    }
  }

  void runExtended() {
    uint64_t Size = std::min<uint64_t>(Data.getULEB128(At), Data.size()), End = At.tell() + Size;
    uint8_t Opcode = Data.getU8(At);
    if (Opcode == DW_LNE_set_address) {
      auto Found = Anchors.find(At.tell());
      std::tie(Owner, Now.Address) =
          Found == Anchors.end() ? LineAnchors::mapped_type() : Found->second;
      Now.Address += Data.getU64(At);
    } else if (Opcode == InlinedAtOpcode) {
      Now.InlinedAt = Data.getULEB128(At);
    } else if (Opcode == DW_LNE_end_sequence) {
      if (Owner)
        Visit(*Owner, Rows, Files);
      Rows.clear();
      Now = {};
      Owner = nullptr;
    }
    At.seek(End);
  }

  DataExtractor Data;
  DataExtractor::Cursor At;
  const LineAnchors &Anchors;
  SequenceVisitor Visit;

  uint64_t Step = 1;
  int8_t LineBase = 0;
  unsigned LineRange = 0;
  /// Of each standard opcode.
  StringRef OperandCounts;
  /// They count from 1.
  std::vector<std::string> Files = {""};

  Row Now;
  std::vector<Row> Rows;
  CubinFunction *Owner = nullptr;
};

void readSequences(StringRef Table, const LineAnchors &Anchors, SequenceVisitor Visit) {
  DataExtractor Data(Table, /*IsLittleEndian=*/true, 8);
  for (uint64_t Offset = 0; Data.isValidOffsetForDataOfSize(Offset, 4);) {
    uint64_t Size = Data.getU32(&Offset);
    Program(Table.take_front(Offset + Size), Offset, Anchors, Visit).run();
    Offset += Size;
  }
}

} // namespace

void readPtxLines(StringRef Table, const LineAnchors &Anchors) {
  readSequences(Table, Anchors, [](CubinFunction &F, ArrayRef<Row> Rows, ArrayRef<std::string>) {
    for (const Row &R : Rows)
      F.PtxLines.emplace_back(R.Address, R.Line);
  });
}

void readChains(StringRef Table, const LineAnchors &Anchors) {
  constexpr size_t MaxDepth = 64;
  auto Add = [](CubinFunction &F, ArrayRef<Row> Rows, ArrayRef<std::string> Files) {
    for (const Row &First : Rows) {
      // The rows of the calls come first at an address, and the innermost last.
      if (&First != &Rows.back() && First.Address == (&First + 1)->Address)
        continue;
      Frames &Chain = F.Chains.emplace_back(First.Address, Frames()).second;
      for (const Row *R = &First; R && R->File < Files.size() && Chain.size() < MaxDepth;
           R = R->InlinedAt - 1 < uint64_t(R - Rows.data()) ? &Rows[R->InlinedAt - 1] : nullptr)
        Chain.push_back({Files[R->File], R->Line, R->Column});
    }
  };
  readSequences(Table, Anchors, Add);
}

} // namespace atomcheck
