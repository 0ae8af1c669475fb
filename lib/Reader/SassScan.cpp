#include "Reader/SassScan.h"

#include "llvm/Support/Endian.h"

#include <bitset>

using namespace llvm;

namespace atomcheck {

/// The low 12 bits, and bit 91, which selects the forms that take a uniform register.
static unsigned opcodeAt(StringRef Code, uint64_t Offset) {
  const unsigned char *Bytes = Code.bytes_begin() + Offset;
  return (support::endian::read16le(Bytes) & 0xfff) | (Bytes[11] & 8) << 9;
}

Opcodes SassScan::survey(StringRef Code) {
  Opcodes Used;
  std::bitset<OpcodeCount> Seen;
  for (uint64_t Offset = 0; Offset < Code.size(); Offset += SassInstructionSize)
    if (unsigned Opcode = opcodeAt(Code, Offset); !Seen[Opcode]) {
      Seen[Opcode] = true;
      Used.push_back(Opcode);
      Samples[Opcode] = Code.substr(Offset, SassInstructionSize);
    }
  return Used;
}

Error SassScan::learn(const Target &T, RawDisassembler Disassemble) {
  SassDecoder Decoder(T);
  for (StringRef Sample : Samples)
    Decoder.request(Sample);
  if (Error E = Decoder.flush(Disassemble))
    return E;
  for (auto [Is, Sample] : zip(Kinds, Samples))
    if (!Sample.empty() && Decoder.peek(Sample).isAtomic())
      Is = Decoder.peek(Sample).Kind;
  return Error::success();
}

bool SassScan::hasAtomic(const Opcodes &Used) const {
  return any_of(Used, [&](unsigned Opcode) { return Kinds[Opcode] != Kind::Other; });
}

bool SassScan::hasCas(const Opcodes &Used) const {
  return any_of(Used, [&](unsigned Opcode) { return Kinds[Opcode] == Kind::Cas; });
}

void SassScan::forEachAtomic(StringRef Code, function_ref<void(uint64_t)> Visit) const {
  for (uint64_t Offset = 0; Offset < Code.size(); Offset += SassInstructionSize)
    if (Kinds[opcodeAt(Code, Offset)] != Kind::Other)
      Visit(Offset);
}

} // namespace atomcheck
