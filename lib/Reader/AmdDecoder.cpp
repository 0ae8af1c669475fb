#include "Reader/AmdDecoder.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace llvm::support::endian;

namespace atomcheck {

Expected<AmdDecoder> AmdDecoder::create(const Target &T) {
  Expected<std::unique_ptr<AmdTables>> Tables = AmdTables::create(T);
  if (!Tables)
    return Tables.takeError();
  return AmdDecoder(std::move(*Tables));
}

size_t AmdDecoder::disassemble(StringRef Bytes, MCInst &Into) const {
  uint64_t Size = 0;
  MCDisassembler::DecodeStatus Status = MCDisassembler::Fail;
  // LLVM crashes on some bytes that are no instruction. With recovery on, they stay undecoded.
  CrashRecoveryContext().RunSafely([&] {
    Status =
        Tables->Disassembler->getInstruction(Into, Size, arrayRefFromStringRef(Bytes), 0, nulls());
  });
  return Status == MCDisassembler::Success ? Size : 0;
}

const AmdDecoder::Entry *AmdDecoder::at(StringRef Bytes) {
  uint64_t Word = read32le(Bytes.data());
  if (const Entry *Found = Short.lookup(Word))
    return Found;
  // The map keeps the highest keys for itself; with the first word on top, they are no instruction.
  bool HasKey = Bytes.size() >= 8 && Word != UINT32_MAX;
  uint64_t Words = HasKey ? Word << 32 | read32le(Bytes.data() + 4) : 0;
  if (const Entry *Found = HasKey ? Long.lookup(Words) : nullptr)
    return Found;

  MCInst Code;
  size_t Size = disassemble(Bytes, Code);
  if (!Size)
    return nullptr;
  Entry &New = Known.emplace_back(Entry{{std::move(Code), *Tables}, {}, Size});
  New.Described = New.Form.describe();
  if (Size == 4)
    Short[Word] = &New;
  else if (Size == 8 && HasKey)
    Long[Words] = &New;
  return &New;
}

void AmdDecoder::limitMemory() {
  constexpr size_t MaxKnown = 1 << 17;
  if (Known.size() < MaxKnown)
    return;
  Short.clear();
  Long.clear();
  Known.clear();
}

void AmdDecoder::decode(StringRef Bytes, uint64_t Start, Function &Into) {
  Into.Code.reserve(Into.Code.size() + Bytes.size() / 4);
  for (uint64_t Offset = 0; Offset + 4 <= Bytes.size();) {
    const Entry *Found = at(Bytes.drop_front(Offset));
    if (!Found) {
      Into.HasUndecoded = true;
      Offset += 4;
      continue;
    }
    Inst &I = Into.Code.emplace_back(Found->Described);
    I.Address = Start + Offset;
    if (I.Target != Inst::Nowhere)
      I.Target += I.Address;
    Offset += Found->Size;
  }
}

// In every family, the first word of a memory instruction begins with the bits 11 and settles its
// mnemonic. Any word is tried as a first one, so the scan need not know where instructions begin.
bool AmdDecoder::mayHoldAtomic(StringRef Bytes) {
  constexpr uint32_t LowestMemory = 0b110000;
  uint32_t Vop3 = Tables->Family >= Family::GFX10 ? 0b110101 : 0b110100;
  for (size_t Offset = 0; Offset + 8 <= Bytes.size(); Offset += 4) {
    uint32_t Word = read32le(Bytes.data() + Offset), Encoding = Word >> 26;
    if (Encoding < LowestMemory || Encoding == Vop3)
      continue;
    auto Found = StartsAtomic.find(Word);
    if (Found == StartsAtomic.end()) {
      MCInst Code;
      // Only a full decode tells an unknown instruction from a constant.
      if (!disassemble(Bytes.drop_front(Offset), Code))
        return true;
      bool IsAtomic = AmdInstruction(std::move(Code), *Tables).describe().isAtomic();
      Found = StartsAtomic.try_emplace(Word, IsAtomic).first;
    }
    if (Found->second)
      return true;
  }
  return false;
}

} // namespace atomcheck
