// Decodes AMD machine code with LLVM's disassembler, each distinct instruction once.
#pragma once

#include "Model/Target.h"
#include "Reader/Code.h"
#include "llvm/ADT/DenseMap.h"

#include <deque>

namespace atomcheck {

class AmdDecoder {
public:
  static llvm::Expected<AmdDecoder> create(const Target &T);

  /// Appends the instructions to the function. `Start` is the address of the first.
  void decode(llvm::StringRef Bytes, uint64_t Start, Function &Into);
  /// A quick scan that errs only towards true.
  bool mayHoldAtomic(llvm::StringRef Bytes);

private:
  struct Decoded {
    Inst I;
    /// 0 if the bytes are no instruction.
    size_t Size = 0;
  };

  AmdDecoder(void *Disassembler, Family Generation);
  Decoded disassemble(llvm::StringRef Bytes) const;
  /// Valid until the next call.
  const Decoded &at(llvm::StringRef Bytes);

  std::unique_ptr<void, void (*)(void *)> Disassembler;
  Family Generation;
  std::deque<Decoded> Known;
  Decoded Latest;
  /// By the bytes of instructions of one word, and of two.
  llvm::DenseMap<uint64_t, const Decoded *> Short, Long;
  /// Whether a first word is that of an atomic.
  llvm::DenseMap<uint64_t, bool> StartsAtomic;
};

} // namespace atomcheck
