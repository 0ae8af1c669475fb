// A kernel decoded for stepping: scalar instructions on numbered registers, with calls inlined.
#pragma once

#include "Model/Target.h"
#include "Runtime/Oracle/Launch.h"

namespace llvm {
class Function;
} // namespace llvm

namespace atomcheck::runtime {

using Reg = uint32_t;

// clang-format off
enum class Code : uint8_t {
  // On integers of `Ty.Width` bits. `Ty.Kind` tells signed from unsigned.
  Copy, Add, Sub, Mul, Div, Rem, And, Or, Xor, Shl, Shr, Select, Ctpop, Ctlz, Cttz, Reverse,
  /// PTX's `prmt`: picks bytes out of `A` and `B` by the nibbles of `C`.
  Permute,
  /// `Aux` holds the relations that give true.
  Compare,
  /// From `From` to `Ty`.
  Convert,
  /// On floats. `Aux` is a `FloatOp`, or for `Classify` nothing.
  Float, Classify,
  /// Goes to `Dst`: always, or if `A` is not zero.
  Jump, JumpIf,
  /// Whether address `A` lies in `Memory`.
  Locate,
  /// Operation `Aux` at address `A`, with operand `B` and expected value `C`.
  Access,
  /// Waits for other lanes. `Aux` is a `WaveOp` on value `A` and lane `B`, among the mask `C`.
  Wave,
  /// `Aux` is a `Halt`; `Dst` is the index of its message.
  Stop,
};
enum class FloatOp : uint8_t {
  Add, Sub, Mul, Div, Fma, MinNumber, MaxNumber, Minimum, Maximum, Sqrt, Floor, Ceil, Trunc, Nearest
};
// clang-format on

/// As the bits of an `fcmp` predicate.
enum Relation : uint8_t { Equal = 1, Greater = 2, Less = 4, Unordered = 8 };
enum class WaveOp : uint8_t { Rejoin, Ballot, Match, Read, ReadFirst, Reduce };
enum class Halt : uint8_t { End, Trap, Unsupported };

/// Registers that the machine fills in.
enum : Reg { Zero, ThreadId, LaneId, AllLanes, FirstFreeReg };

struct Instr {
  Code Does;
  uint8_t Aux = 0;
  Shape Ty, From = {};
  /// For an access: the alignment that it needs, and the memory that its pointer must lie in.
  uint8_t Align = 1;
  Space Memory = Space::Generic;
  /// Where `float` denormals count as zero.
  Flush Flushes = Flush::Nowhere;
  /// For an atomic min or max, and the operation of `WaveOp::Reduce`.
  NaNRule NaNs = NaNRule::NumberWins;
  Op Reduces = Op::Unknown;
  Reg Dst = 0, A = Zero, B = Zero, C = Zero;

  auto operator<=>(const Instr &) const = default;
};

/// An object in memory. Its index is part of its address, so that any access finds it at once.
struct Region {
  std::string Name;
  Space Memory = Space::Global;
  /// Whether threads can see each other's writes in it, so that an access is a point to switch.
  bool Contended = false;
  std::vector<uint8_t> Bytes = {};

  static constexpr unsigned OffsetBits = 20, MaxCount = 4096, Origin = 1U << (OffsetBits - 1);
  /// Shared and private addresses fit in 32 bits; global ones do not, as on a GPU.
  static uint64_t address(unsigned Index, Space Memory) {
    return (Memory == Space::Global ? 0x7f1200000000 : 0) | Index << OffsetBits | Origin;
  }

  auto operator<=>(const Region &) const = default;
};

/// The kernel's buffers are regions 0 to `BufferCount - 1`. The dynamic shared memory follows.
constexpr unsigned SharedArena = BufferCount;

struct Program {
  std::vector<Instr> Instrs;
  /// Each register's first value, which is how constants are held.
  std::vector<Bits> Registers;
  std::vector<Region> Regions;
  unsigned WaveSize = 32;
  bool UsesWaves = false;
  /// The most flushing that any instruction does.
  Flush Flushes = Flush::Nowhere;

  /// Source positions and messages; and for each instruction, the index of its position.
  std::vector<std::string> Texts;
  std::vector<unsigned> Where;
};

/// Whatever cannot be executed becomes an instruction that says so when it is reached.
Program decode(llvm::Function &Kernel, const Target &T);

/// The result of any instruction before `Code::Jump`.
Bits evaluate(const Instr &I, Bits A, Bits B, Bits C);

/// Whether the target's `float` add on global memory treats denormals as zero.
inline bool addFlushes(const Target &T) {
  return !T.isAMD() ||
         (T.has(Feature::GlobalAddF32NoReturn) && !T.has(Feature::AddF32KeepsDenormals));
}

} // namespace atomcheck::runtime
