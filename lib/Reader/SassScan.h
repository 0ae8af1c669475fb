// Decodes no more SASS than it takes to judge the atomics of many functions.
#pragma once

#include "Reader/SassDecoder.h"

namespace atomcheck {

/// The opcodes that occur in one function.
using Opcodes = std::vector<uint16_t>;

/// The opcode alone tells whether an instruction is an atomic. Which ones do is learnt from
/// nvdisasm, which is shown one instruction of each opcode that occurs.
class SassScan {
public:
  /// Notes the function's opcodes. Call `learn` once all have been noted.
  Opcodes survey(llvm::StringRef Code);
  llvm::Error learn(const Target &T, RawDisassembler Disassemble);

  /// Of the function with those opcodes.
  bool hasAtomic(const Opcodes &Used) const;
  bool hasCas(const Opcodes &Used) const;
  /// Calls `Visit` with the offset of each instruction that has an atomic's opcode.
  void forEachAtomic(llvm::StringRef Code, llvm::function_ref<void(uint64_t)> Visit) const;

private:
  static constexpr unsigned OpcodeCount = 1 << 13;
  std::vector<Kind> Kinds = std::vector<Kind>(OpcodeCount);
  std::vector<llvm::StringRef> Samples = std::vector<llvm::StringRef>(OpcodeCount);
};

} // namespace atomcheck
