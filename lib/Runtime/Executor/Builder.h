// Appends instructions to a program. The decoders of IR and of inline PTX both write through it.
#pragma once

#include "Runtime/Executor/Program.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/Twine.h"

#include <map>

namespace atomcheck::runtime {

using Regs = llvm::SmallVector<Reg, 2>;

constexpr Shape unsignedOf(unsigned Width) { return {Element::Unsigned, uint8_t(Width)}; }
constexpr Shape signedOf(unsigned Width) { return {Element::Signed, uint8_t(Width)}; }

class Builder {
public:
  Builder(const Target &T, unsigned WaveSize);

  Reg fresh();
  Reg constant(Bits Value);
  /// Gives the instruction a fresh result.
  Reg emit(Instr I);
  Reg emit(Code Does, Shape Ty, Reg A, Reg B = Zero, Reg C = Zero) {
    return emit({.Does = Does, .Ty = Ty, .A = A, .B = B, .C = C});
  }
  void copy(Reg To, Reg From);
  Reg compare(unsigned Relations, Shape Ty, Reg A, Reg B);
  Reg convert(Shape To, Shape From, Reg A);
  Reg arithmetic(FloatOp Does, Shape Ty, Reg A, Reg B = Zero, Reg C = Zero);
  /// An integer min or max.
  Reg extreme(Op Which, Shape Ty, Reg A, Reg B);
  /// Parts of `Width` bits each, lowest first, into one register, and back.
  Reg pack(llvm::ArrayRef<Reg> Parts, unsigned Width);
  Regs unpack(Reg Whole, unsigned Width, unsigned Count);

  /// Yields the old value. An alignment of 0 stands for that of an atomic, which is its size.
  Reg access(Op Does, Shape Ty, Space Memory, Reg Address, Reg Operand = Zero, Reg Expected = Zero,
             unsigned Align = 0, NaNRule NaNs = NaNRule::NumberWins);
  Reg offset(Reg Address, uint64_t Bytes);
  /// With `AllLanes` for a mask, it takes the lanes that run together.
  Reg wave(WaveOp Does, Shape Ty, Reg Value, Reg Lane = Zero, Reg Mask = AllLanes,
           Op Reduces = Op::Unknown);
  /// PTX's `shfl.sync`; `Mode` is `idx`, `up`, `down` or `bfly`. Yields the value and the
  /// predicate.
  Regs shuffle(llvm::StringRef Mode, Reg Mask, Reg Value, Reg Lane, Reg Clamp);
  /// Time passes with each reading, so that a wait for it ends.
  Reg clock(unsigned Width);
  /// Whether the generic address lies in that memory.
  Reg liesIn(Space Memory, Reg Address);

  unsigned label();
  void bind(unsigned Label);
  void jump(unsigned Label, std::optional<Reg> If = std::nullopt);
  void stop(Halt Reason, const llvm::Twine &Message = "");
  void unsupported(const llvm::Twine &What) {
    stop(Halt::Unsupported, "the CPU executor does not model " + What);
  }

  /// Returns its index. An object past the limits gets no bytes and stops the program.
  unsigned addRegion(llvm::StringRef Name, Space Memory, bool Contended, uint64_t Size);
  /// Sets the source position of the instructions that follow.
  void at(llvm::StringRef Position) { Current = intern(Position); }
  Program finish();

  Program P;
  const Target &T;
  /// Whether the function being decoded flushes `float` denormals.
  bool FlushesToZero = false;

private:
  unsigned intern(llvm::StringRef Text);
  void append(Instr I);

  std::map<Bits, Reg> Constants;
  llvm::StringMap<unsigned> TextIndex;
  std::vector<unsigned> Labels;
  unsigned Current = 0;
  std::optional<Reg> Ticks;
};

/// By its name in PTX, which NVVM's intrinsics use too.
std::optional<Reg> specialRegister(Builder &B, llvm::StringRef Name);

/// Decodes one inline assembly statement, whose `$N` is `Operands[N]`; outputs are written to.
void decodePtx(Builder &B, llvm::StringRef Text, llvm::ArrayRef<Reg> Operands);

} // namespace atomcheck::runtime
