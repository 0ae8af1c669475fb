#include "Reader/AmdDecoder.h"

#include "Reader/Isa.h"
#include "Support/Error.h"
#include "llvm-c/Disassembler.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Endian.h"

#include <mutex>

extern "C" void LLVMInitializeAMDGPUTargetInfo();
extern "C" void LLVMInitializeAMDGPUTargetMC();
extern "C" void LLVMInitializeAMDGPUDisassembler();

using namespace llvm;
using namespace llvm::support::endian;

namespace atomcheck {

AmdDecoder::AmdDecoder(void *Disassembler, Family Generation)
    : Disassembler(Disassembler, LLVMDisasmDispose), Generation(Generation) {}

Expected<AmdDecoder> AmdDecoder::create(const Target &T) {
  static std::once_flag Once;
  std::call_once(Once, [] {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUDisassembler();
  });
  // LLVM has dropped two early forms of gfx942.
  std::string Cpu = T.Name.starts_with("gfx94") ? "gfx942" : T.Name.str();
  void *Disassembler =
      LLVMCreateDisasmCPU("amdgcn-amd-amdhsa", Cpu.c_str(), nullptr, 0, nullptr, nullptr);
  if (!Disassembler)
    return fail("the LLVM that atomcheck links has no disassembler for " + T.Name);
  return AmdDecoder(Disassembler, T.Kind);
}

AmdDecoder::Decoded AmdDecoder::disassemble(StringRef Bytes) const {
  char Text[512];
  Decoded D;
  // LLVM crashes on some bytes that are no instruction. With recovery on, they stay undecoded.
  CrashRecoveryContext().RunSafely([&] {
    D.Size = LLVMDisasmInstruction(Disassembler.get(), const_cast<uint8_t *>(Bytes.bytes_begin()),
                                   Bytes.size(), 0, Text, sizeof Text);
  });
  if (D.Size) {
    D.I.Text = StringRef(Text).trim();
    describeAmd(D.I, Generation);
  }
  return D;
}

const AmdDecoder::Decoded &AmdDecoder::at(StringRef Bytes) {
  uint64_t Word = read32le(Bytes.data());
  if (const Decoded *D = Short.lookup(Word))
    return *D;
  // The map keeps the highest keys for itself; with the first word on top, they are no instruction.
  bool HasKey = Bytes.size() >= 8 && Word != UINT32_MAX;
  uint64_t Words = HasKey ? Word << 32 | read32le(Bytes.data() + 4) : 0;
  if (const Decoded *D = HasKey ? Long.lookup(Words) : nullptr)
    return *D;

  constexpr size_t MaxKnown = 1 << 18;
  if (Known.size() == MaxKnown) {
    Short.clear();
    Long.clear();
    Known.clear();
  }
  Latest = disassemble(Bytes);
  if (Latest.Size == 4)
    Short[Word] = &Known.emplace_back(Latest);
  else if (Latest.Size == 8 && HasKey)
    Long[Words] = &Known.emplace_back(Latest);
  return Latest;
}

void AmdDecoder::decode(StringRef Bytes, uint64_t Start, Function &Into) {
  Into.Code.reserve(Into.Code.size() + Bytes.size() / 4);
  for (uint64_t Offset = 0; Offset + 4 <= Bytes.size();) {
    const Decoded &D = at(Bytes.drop_front(Offset));
    if (!D.Size) {
      Into.HasUndecoded = true;
      Offset += 4;
      continue;
    }
    Inst &I = Into.Code.emplace_back(D.I);
    I.Address = Start + Offset;
    // A branch holds a signed count of words from the next instruction.
    if (I.Is == Kind::Branch)
      I.Target = I.Address + 4 + 4 * int64_t(int16_t(read16le(Bytes.data() + Offset)));
    Offset += D.Size;
  }
}

// In every family, the first word of a memory instruction begins with the bits 11 and settles its
// mnemonic. Any word is tried as a first one, so the scan need not know where instructions begin.
bool AmdDecoder::mayHoldAtomic(StringRef Bytes) {
  constexpr uint32_t LowestMemory = 0b110000;
  uint32_t Vop3 = Generation == Family::GFX10 || Generation == Family::GFX12 ? 0b110101 : 0b110100;
  for (size_t Offset = 0; Offset + 8 <= Bytes.size(); Offset += 4) {
    uint32_t Word = read32le(Bytes.data() + Offset), Encoding = Word >> 26;
    if (Encoding < LowestMemory || Encoding == Vop3)
      continue;
    auto Found = StartsAtomic.find(Word);
    if (Found == StartsAtomic.end()) {
      Decoded D = disassemble(Bytes.drop_front(Offset));
      // Only a full decode tells an unknown instruction from a constant.
      if (!D.Size)
        return true;
      Found = StartsAtomic.try_emplace(Word, D.I.isAtomic()).first;
    }
    if (Found->second)
      return true;
  }
  return false;
}

} // namespace atomcheck
