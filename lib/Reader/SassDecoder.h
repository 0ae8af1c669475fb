// Decodes SASS with nvdisasm, each distinct instruction once.
#pragma once

#include "Reader/Cubin.h"
#include "llvm/ADT/DenseMap.h"

namespace atomcheck {

constexpr uint64_t SassInstructionSize = 16;

/// nvdisasm is slow to start and slow to run, so callers first request all that they will need.
class SassDecoder {
public:
  /// Instructions that differ in their stall counts and barriers alone, which nvdisasm does not
  /// print, may count as one.
  explicit SassDecoder(bool IgnoreScheduling = false) : IgnoreScheduling(IgnoreScheduling) {}

  /// Whether the bytes can be a run of instructions. The other methods rely on it.
  static llvm::Error check(llvm::StringRef Run);

  void request(llvm::StringRef Run);
  /// Decodes what was requested, in up to `Threads` calls at once.
  llvm::Error flush(RawDisassembler Disassemble, unsigned Threads = 1);

  /// An instruction that was requested before the last flush. Its addresses mean nothing.
  const Inst &peek(llvm::StringRef Bytes) const { return find(Bytes).I; }
  /// Appends such instructions, of which the first lies at `Address`.
  void append(llvm::StringRef Run, uint64_t Address, Function &Into) const;

private:
  using Key = std::pair<uint64_t, uint64_t>;
  struct Decoded {
    Inst I;
    /// If the text's last operand is an address: how far it lies from the instruction. The text
    /// then stops short of it.
    std::optional<int64_t> Distance;
  };

  Key keyOf(llvm::StringRef Bytes) const;
  const Decoded &find(llvm::StringRef Bytes) const { return Known[Indices.at(keyOf(Bytes))]; }
  static llvm::Error readListing(llvm::StringRef Text, llvm::MutableArrayRef<Decoded> Into);

  bool IgnoreScheduling;
  llvm::DenseMap<Key, unsigned> Indices;
  std::vector<Decoded> Known;
  std::string Pending;
};

} // namespace atomcheck
