// Decodes the intrinsics that are plain arithmetic, copies, or of no effect on an interleaving.
#include "Runtime/Executor/Decoder.h"

#include "llvm/IR/Constants.h"

using namespace llvm;

namespace atomcheck::runtime {
namespace {

constexpr uint64_t MostBytesCopied = 4096;

/// They tell the optimiser something, order memory or wait, and none changes an interleaving.
constexpr StringLiteral Ignored[] = {"lifetime",
                                     "assume",
                                     "dbg",
                                     "experimental.noalias",
                                     "donothing",
                                     "sideeffect",
                                     "invariant",
                                     "prefetch",
                                     "nvvm.membar",
                                     "nvvm.fence",
                                     "nvvm.nanosleep",
                                     "amdgcn.s.sleep",
                                     "amdgcn.s.waitcnt",
                                     "amdgcn.s.nop",
                                     "amdgcn.s.setprio",
                                     "amdgcn.sched",
                                     "amdgcn.unreachable"};

constexpr std::pair<StringLiteral, FloatOp> FloatIntrinsics[] = {
    {"fma", FloatOp::Fma},
    {"fmuladd", FloatOp::Fma},
    {"minnum", FloatOp::MinNumber},
    {"maxnum", FloatOp::MaxNumber},
    {"minimumnum", FloatOp::MinNumber},
    {"maximumnum", FloatOp::MaxNumber},
    {"minimum", FloatOp::Minimum},
    {"maximum", FloatOp::Maximum},
    {"sqrt", FloatOp::Sqrt},
    {"floor", FloatOp::Floor},
    {"ceil", FloatOp::Ceil},
    {"trunc", FloatOp::Trunc},
    {"rint", FloatOp::Nearest},
    {"nearbyint", FloatOp::Nearest},
    {"roundeven", FloatOp::Nearest},
    {"nvvm.add.rn", FloatOp::Add},
    {"nvvm.mul.rn", FloatOp::Mul},
    {"nvvm.fma.rn", FloatOp::Fma},
    {"nvvm.fmin.nan", FloatOp::Minimum},
    {"nvvm.fmax.nan", FloatOp::Maximum},
    {"nvvm.fmin", FloatOp::MinNumber},
    {"nvvm.fmax", FloatOp::MaxNumber}};

constexpr std::pair<StringLiteral, Code> BitIntrinsics[] = {
    {"ctpop", Code::Ctpop}, {"ctlz", Code::Ctlz},   {"cttz", Code::Cttz},
    {"ptrmask", Code::And}, {"expect", Code::Copy}, {"canonicalize", Code::Copy},
    {"launder", Code::Copy}};

} // namespace

std::optional<Regs> Decoder::decodeReduction(CallInst &I, StringRef Operation) {
  static constexpr std::pair<StringLiteral, Code> Known[] = {{"add", Code::Add},
                                                             {"mul", Code::Mul},
                                                             {"and", Code::And},
                                                             {"or", Code::Or},
                                                             {"xor", Code::Xor}};
  for (auto [Word, Does] : Known)
    if (Word == Operation) {
      Regs Lanes = get(I.getArgOperand(0));
      for (Reg Lane : drop_begin(Lanes))
        Lanes[0] = B.emit(Does, shape(&I), Lanes[0], Lane);
      return Regs{Lanes[0]};
    }
  return std::nullopt;
}

std::optional<Regs> Decoder::decodeIntrinsic(CallInst &I, StringRef Name) {
  if (any_of(Ignored, [&](StringRef Stem) { return named(Name, Stem); }))
    return Regs(leaves(I.getType()).size(), Zero);
  if (Name == "trap" || Name == "debugtrap" || Name == "ubsantrap") {
    B.stop(Halt::Trap, "a thread traps");
    return Regs{};
  }
  if (Name == "readcyclecounter" || Name == "readsteadycounter")
    return Regs{B.clock(64)};
  Shape Ty = shape(&I), Raw = unsignedOf(Ty.Width), Signed = signedOf(Ty.Width);
  auto Lanes = [&](function_ref<Reg(Reg, Reg, Reg)> Emit) { return perLane(I, Emit); };
  auto Bitwise = [&](Code Does, Reg X, Bits Y) { return B.emit(Does, Raw, X, B.constant(Y)); };

  for (auto [Stem, Does] : FloatIntrinsics)
    if (named(Name, Stem) && !Name.contains(".relu") && !Name.contains(".sat") &&
        !Name.contains(".xorsign") && (B.FlushesToZero || !Name.contains(".ftz")))
      return Lanes([&](Reg X, Reg Y, Reg Z) { return B.arithmetic(Does, Ty, X, Y, Z); });
  for (auto [Stem, Does] : BitIntrinsics)
    if (named(Name, Stem))
      return Lanes([&](Reg X, Reg Y, Reg Z) { return B.emit(Does, Raw, X, Y, Z); });
  if (Name == "nvvm.prmt")
    return Lanes([&](Reg X, Reg Y, Reg Z) { return B.emit(Code::Permute, Raw, X, Y, Z); });

  StringRef Stem = Name.split('.').first;
  if (is_contained({"smin", "smax", "umin", "umax"}, Stem))
    return Lanes([&](Reg X, Reg Y, Reg) {
      return B.extreme(*parse<Op>(Stem.drop_front()), Stem[0] == 's' ? Signed : Raw, X, Y);
    });
  if (Stem == "abs")
    return Lanes([&](Reg X, Reg, Reg) {
      return B.extreme(Op::Max, Signed, X, B.emit(Code::Sub, Raw, Zero, X));
    });
  if (Stem == "fabs" || named(Name, "nvvm.fabs"))
    return Lanes([&](Reg X, Reg, Reg) { return Bitwise(Code::And, X, Ty.signBit() - 1); });
  if (Stem == "copysign")
    return Lanes([&](Reg X, Reg Y, Reg) {
      Reg Size = Bitwise(Code::And, X, Ty.signBit() - 1);
      return B.emit(Code::Or, Raw, Size, Bitwise(Code::And, Y, Ty.signBit()));
    });
  if (Stem == "bswap" || Stem == "bitreverse")
    return Lanes(
        [&](Reg X, Reg, Reg) { return Bitwise(Code::Reverse, X, Stem == "bswap" ? 8 : 1); });
  if (Stem == "fshl" || Stem == "fshr")
    return Lanes([&](Reg X, Reg Y, Reg Z) {
      Reg By = Bitwise(Code::Rem, Z, Ty.Width);
      Reg Rest = B.emit(Code::Sub, Raw, B.constant(Ty.Width), By);
      Reg High = B.emit(Code::Shl, Raw, X, Stem == "fshl" ? By : Rest);
      return B.emit(Code::Or, Raw, High, B.emit(Code::Shr, Raw, Y, Stem == "fshl" ? Rest : By));
    });
  if (named(Name, "usub.sat"))
    return Lanes([&](Reg X, Reg Y, Reg) {
      return B.emit(Code::Sub, Raw, X, B.extreme(Op::Min, Raw, X, Y));
    });
  if (named(Name, "uadd.sat"))
    return Lanes([&](Reg X, Reg Y, Reg) {
      Reg Room = Bitwise(Code::Xor, X, ones(Ty.Width));
      return B.emit(Code::Add, Raw, X, B.extreme(Op::Min, Raw, Room, Y));
    });
  if (named(Name, "is.fpclass") || named(Name, "amdgcn.class"))
    return Lanes(
        [&](Reg X, Reg Y, Reg) { return B.emit(Code::Classify, shape(I.getArgOperand(0)), X, Y); });
  if ((named(Name, "uadd.with.overflow") || named(Name, "usub.with.overflow")) &&
      !I.getArgOperand(0)->getType()->isVectorTy()) {
    Shape Part = shape(I.getArgOperand(0));
    Reg X = scalar(I.getArgOperand(0)), Y = scalar(I.getArgOperand(1));
    Reg Sum = B.emit(Stem == "uadd" ? Code::Add : Code::Sub, Part, X, Y);
    return Regs{Sum, B.compare(Stem == "uadd" ? Less : Greater, Part, Sum, X)};
  }
  if (Stem == "memcpy" || Stem == "memset") {
    auto *Size = dyn_cast<ConstantInt>(I.getArgOperand(2));
    if (!Size || Size->getZExtValue() > MostBytesCopied)
      return std::nullopt;
    Value *To = I.getArgOperand(0), *From = I.getArgOperand(1);
    bool Sets = Stem == "memset";
    copyBytes(scalar(To), space(To), scalar(From), Sets ? Space::Unknown : space(From),
              Size->getZExtValue(),
              std::min(I.getParamAlign(0).valueOrOne(), I.getParamAlign(!Sets).valueOrOne()));
    return Regs{};
  }
  if (Name.consume_front("vector.reduce."))
    return decodeReduction(I, Name.split('.').first);
  if (Name.consume_front("amdgcn.") || named(Name, "read_register"))
    return decodeAmdgcn(I, Name);
  return Name.consume_front("nvvm.") ? decodeNvvm(I, Name) : std::nullopt;
}

} // namespace atomcheck::runtime
