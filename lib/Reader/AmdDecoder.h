// Decodes AMD machine code with LLVM's disassembler, each distinct instruction once.
#pragma once

#include "Reader/AmdInstruction.h"
#include "llvm/ADT/DenseMap.h"

#include <deque>

namespace atomcheck {

class AmdDecoder {
public:
  static llvm::Expected<AmdDecoder> create(const Target &T);

  /// Appends the instructions to the function. `Start` is the address of the first. They stay
  /// valid until `limitMemory` is called.
  void decode(llvm::StringRef Bytes, uint64_t Start, Function &Into);
  /// Forgets the decoded instructions, if they have grown many.
  void limitMemory();

  /// A quick scan that errs only towards true.
  bool mayHoldAtomic(llvm::StringRef Bytes);

private:
  struct Entry {
    AmdInstruction Form;
    Inst Described;
    size_t Size;
  };

  explicit AmdDecoder(std::unique_ptr<AmdTables> Tables) : Tables(std::move(Tables)) {}
  /// The size of the instruction at the start of the bytes; 0 if they are none.
  size_t disassemble(llvm::StringRef Bytes, llvm::MCInst &Into) const;
  /// Null if the bytes are no instruction.
  const Entry *at(llvm::StringRef Bytes);

  std::unique_ptr<AmdTables> Tables;
  std::deque<Entry> Known;
  /// By the bytes of instructions of one word, and of two.
  llvm::DenseMap<uint64_t, const Entry *> Short, Long;
  /// Whether a first word is that of an atomic.
  llvm::DenseMap<uint64_t, bool> StartsAtomic;
};

} // namespace atomcheck
