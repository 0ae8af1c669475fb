#include "Reader/SassDecoder.h"

#include "Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

#include <future>

using namespace llvm;
using namespace llvm::support::endian;

namespace atomcheck {
namespace {

/// Padding makes up half of a small kernel, and is all the same instruction.
StringRef withoutPadding(StringRef Run) {
  while (Run.size() > 2 * SassInstructionSize &&
         Run.take_back(SassInstructionSize).starts_with("\x18\x79"))
    Run = Run.drop_back(SassInstructionSize);
  return Run;
}

} // namespace

Error SassDecoder::check(StringRef Run) {
  if (Run.size() % SassInstructionSize)
    return fail("the machine code is not a whole number of 16-byte instructions");
  return Error::success();
}

SassDecoder::Key SassDecoder::keyOf(StringRef Bytes) const {
  // Bits 105 to 121 schedule. Whether a `.reuse` (122 to 125) is printed depends on some of them.
  constexpr uint64_t Stall = uint64_t(0x1f) << 41, Barriers = uint64_t(0xfff) << 46;
  constexpr uint64_t Reuse = uint64_t(0xf) << 58;
  uint64_t Low = read64le(Bytes.data()), High = read64le(Bytes.data() + 8);
  if (IgnoreScheduling)
    High &= ~(High & Reuse ? Barriers : Stall | Barriers);
  // The map keeps two keys for itself, both with all the unused top bits set.
  return {Low, std::min(High, ~uint64_t(0) - 2)};
}

void SassDecoder::request(StringRef Run) {
  for (Run = withoutPadding(Run); !Run.empty(); Run = Run.drop_front(SassInstructionSize))
    if (Indices.try_emplace(keyOf(Run), Indices.size()).second)
      Pending += Run.take_front(SassInstructionSize);
}

Error SassDecoder::readListing(StringRef Text, size_t First, size_t Size) {
  size_t Count = 0;
  for (StringRef Line : split(Text, '\n')) {
    Line = Line.ltrim();
    uint64_t Address = 0;
    if (!Line.consume_front("/*") || Line.consumeInteger(16, Address) || !Line.consume_front("*/"))
      continue;
    if (Count == Size || Address != Count * SassInstructionSize)
      break;
    Entry &New = Known[First + Count++];
    New.Described = New.Form.emplace(Line.split(';').first.trim(), Address, T).describe();
  }
  if (Count != Size)
    return fail("nvdisasm decoded " + Twine(Count) + " of " + Twine(Size) + " instructions");
  return Error::success();
}

Error SassDecoder::flush(RawDisassembler Disassemble, unsigned Threads) {
  // This many take several times as long as nvdisasm does to start.
  constexpr size_t FewestPerCall = 60'000;
  size_t First = Known.size(), Count = Indices.size() - First;
  if (!Count)
    return Error::success();
  Known.resize(Indices.size());
  size_t Each = divideCeil(Count, std::clamp<size_t>(Count / FewestPerCall, 1, Threads));
  auto Decode = [&](size_t From) -> Error {
    size_t Size = std::min(Each, Count - From);
    Expected<std::string> Text = Disassemble(
        StringRef(Pending).substr(From * SassInstructionSize, Size * SassInstructionSize));
    return Text ? readListing(*Text, First + From, Size) : Text.takeError();
  };
  std::vector<std::future<Error>> Others;
  for (size_t From = Each; From < Count; From += Each)
    Others.push_back(std::async(std::launch::async, Decode, From));
  Error Failure = Decode(0);
  for (std::future<Error> &Other : Others)
    if (Error E = Other.get(); Failure)
      consumeError(std::move(E));
    else
      Failure = std::move(E);
  Pending.clear();
  return Failure;
}

void SassDecoder::append(StringRef Run, uint64_t Address, Function &Into) const {
  Run = withoutPadding(Run);
  if (Into.Code.empty())
    Into.Code.reserve(Run.size() / SassInstructionSize);
  for (; !Run.empty(); Run = Run.drop_front(SassInstructionSize), Address += SassInstructionSize) {
    Inst &I = Into.Code.emplace_back(find(Run).Described);
    I.Address = Address;
    if (I.Target != Inst::Nowhere)
      I.Target += Address;
  }
}

} // namespace atomcheck
