// Decodes SASS with nvdisasm, each distinct instruction once.
#pragma once

#include "Reader/SassInstruction.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <deque>

namespace atomcheck {

constexpr uint64_t SassInstructionSize = 16;

/// Returns what `nvdisasm -b` prints for the bytes.
using RawDisassembler = llvm::function_ref<llvm::Expected<std::string>(llvm::StringRef)>;

/// nvdisasm is slow to start and slow to run, so callers first request all that they will need.
class SassDecoder {
public:
  /// Instructions that differ in their stall counts and barriers alone, which nvdisasm does not
  /// print, may count as one.
  explicit SassDecoder(const Target &T, bool IgnoreScheduling = false)
      : T(T), IgnoreScheduling(IgnoreScheduling) {}

  /// Whether the bytes can be a run of instructions. The other methods rely on it.
  static llvm::Error check(llvm::StringRef Run);

  void request(llvm::StringRef Run);
  /// Decodes what was requested, in up to `Threads` calls at once.
  llvm::Error flush(RawDisassembler Disassemble, unsigned Threads = 1);

  /// An instruction that was requested before the last flush. Its addresses mean nothing.
  const Inst &peek(llvm::StringRef Bytes) const { return find(Bytes).Described; }
  /// Appends such instructions, of which the first lies at `Address`. They refer to this
  /// decoder.
  void append(llvm::StringRef Run, uint64_t Address, Function &Into) const;

private:
  using Key = std::pair<uint64_t, uint64_t>;
  struct Entry {
    std::optional<SassInstruction> Form;
    Inst Described;
  };

  Key keyOf(llvm::StringRef Bytes) const;
  const Entry &find(llvm::StringRef Bytes) const { return Known[Indices.at(keyOf(Bytes))]; }
  /// Fills in that many entries, from the first on.
  llvm::Error readListing(llvm::StringRef Text, size_t First, size_t Size);

  const Target &T;
  bool IgnoreScheduling;
  llvm::DenseMap<Key, unsigned> Indices;
  std::deque<Entry> Known;
  std::string Pending;
};

} // namespace atomcheck
