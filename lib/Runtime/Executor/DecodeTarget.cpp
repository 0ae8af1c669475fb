// Decodes the AMDGPU and NVVM intrinsics for thread indices, lanes, address spaces and atomics.
#include "Runtime/Executor/Decoder.h"

#include "Reader/PtxInstruction.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace atomcheck::runtime {

constexpr Shape Word = unsignedOf(32);

std::optional<Regs> Decoder::decodeAmdgcn(CallInst &I, StringRef Name) {
  auto Arg = [&](unsigned N) { return scalar(I.getArgOperand(N)); };
  Shape Ty = unsignedOf(shape(&I).Width);
  auto One = [](Reg R) { return Regs{R}; };

  if (Name == "workitem.id.x")
    return One(ThreadId);
  if (named(Name, "workitem.id") || named(Name, "workgroup.id"))
    return One(Zero);
  if (Name == "s.memtime" || Name == "s.memrealtime")
    return One(B.clock(64));
  if (Name == "wavefrontsize")
    return One(B.constant(B.P.WaveSize));
  if (Name == "is.shared" || Name == "is.private")
    return One(B.liesIn(Name == "is.shared" ? Space::Shared : Space::Private, Arg(0)));
  if (Name == "implicitarg.ptr") {
    // Code object 5 and later: three counts of blocks, then the three sizes of a block.
    unsigned Index = B.addRegion("the implicit arguments", Space::Global, false, 256);
    for (unsigned Axis = 0; Axis < 3 && !B.P.Regions[Index].Bytes.empty(); ++Axis) {
      writeBits(&B.P.Regions[Index].Bytes[4 * Axis], 4, 1);
      writeBits(&B.P.Regions[Index].Bytes[12 + 2 * Axis], 2, Axis ? 1 : BlockThreads);
    }
    return One(B.constant(Region::address(Index, Space::Global)));
  }
  if (Name == "mbcnt.lo" || Name == "mbcnt.hi") {
    Shape Wide = unsignedOf(64);
    Reg Below =
        B.emit(Code::Sub, Wide, B.emit(Code::Shl, Wide, B.constant(1), LaneId), B.constant(1));
    Reg Half = B.emit(Code::Shr, Wide, Below, B.constant(Name == "mbcnt.hi" ? 32 : 0));
    Reg Count = B.emit(Code::Ctpop, Word, B.emit(Code::And, Word, Arg(0), Half));
    return One(B.emit(Code::Add, Word, Count, Arg(1)));
  }
  if (named(Name, "ballot"))
    return One(B.wave(WaveOp::Ballot, Ty, Arg(0)));
  if (named(Name, "read_register")) {
    const auto *Node = cast<MDNode>(cast<MetadataAsValue>(I.getArgOperand(0))->getMetadata());
    StringRef Register = cast<MDString>(Node->getOperand(0))->getString();
    if (Register == "exec" || Register == "exec_lo")
      return One(B.wave(WaveOp::Ballot, Ty, B.constant(1)));
  }
  if (named(Name, "inverse.ballot"))
    return One(B.emit(Code::Copy, Ty, B.emit(Code::Shr, unsignedOf(64), Arg(0), LaneId)));
  if (named(Name, "readfirstlane"))
    return perLane(I, [&](Reg X, Reg, Reg) { return B.wave(WaveOp::ReadFirst, Ty, X); });
  if (named(Name, "readlane"))
    return perLane(I, [&](Reg X, Reg Lane, Reg) { return B.wave(WaveOp::Read, Ty, X, Lane); });
  if (named(Name, "writelane"))
    return perLane(I, [&](Reg X, Reg Lane, Reg Old) {
      return B.emit(Code::Select, Ty, B.compare(Equal, Word, Lane, LaneId), X, Old);
    });
  if (Name == "ds.bpermute")
    return One(B.wave(WaveOp::Read, Ty, Arg(1), B.emit(Code::Shr, Word, Arg(0), B.constant(2))));
  if (Name == "wave.barrier") {
    B.wave(WaveOp::Ballot, Word, Zero);
    return Regs{};
  }
  // Before Clang 20, the builtins for float atomics were intrinsics and not `atomicrmw`.
  if (Name.consume_front("global.atomic.f") || Name.consume_front("flat.atomic.f"))
    if (std::optional<Op> Does = parse<Op>(Name.split('.').first)) {
      Shape Value = shape(&I);
      Value.Lanes = leaves(I.getType()).size();
      Value.Kind = Value.isFloat() ? Value.Kind : Element::BFloat;
      return unpacked(
          B.access(*Does, Value, space(I.getArgOperand(0)), Arg(0), packed(I.getArgOperand(1))),
          I.getType());
    }
  return std::nullopt;
}

std::optional<Regs> Decoder::decodeNvvm(CallInst &I, StringRef Name) {
  auto Arg = [&](unsigned N) { return scalar(I.getArgOperand(N)); };
  auto One = [](Reg R) { return Regs{R}; };
  SmallVector<StringRef> Words(split(Name, '.'));

  if (Name.consume_front("read.ptx.sreg.")) {
    std::optional<Reg> Value = specialRegister(B, Name);
    return Value ? std::optional(One(*Value)) : std::nullopt;
  }
  if (Name.consume_front("isspacep."))
    if (std::optional<Space> Memory = ptxSpace(Name))
      return One(B.liesIn(*Memory, Arg(0)));
  // These two reinterpret the halves of a double.
  if (Name == "d2i.lo" || Name == "d2i.hi")
    return One(B.unpack(Arg(0), 32, 2)[Name == "d2i.hi"]);
  if (Name == "lohi.i2d")
    return One(B.pack({Arg(0), Arg(1)}, 32));

  if (Name == "activemask")
    return One(B.wave(WaveOp::Ballot, Word, B.constant(1)));
  if (Name == "bar.warp.sync") {
    B.wave(WaveOp::Ballot, Word, Zero, Zero, Arg(0));
    return Regs{};
  }
  if (Name == "vote.ballot.sync" || Name == "vote.any.sync" || Name == "vote.all.sync") {
    Reg Votes = B.wave(WaveOp::Ballot, Word, Arg(1), Zero, Arg(0));
    return One(Words[1] == "ballot" ? Votes
               : Words[1] == "any"  ? B.compare(Greater, Word, Votes, Zero)
                                    : B.compare(Equal, Word, Votes, Arg(0)));
  }
  if (named(Name, "match.any.sync"))
    return One(B.wave(WaveOp::Match, Word, Arg(1), Zero, Arg(0)));
  if (named(Name, "match.all.sync")) {
    Reg All = B.compare(Equal, Word, B.wave(WaveOp::Match, Word, Arg(1), Zero, Arg(0)), Arg(0));
    return Regs{B.emit(Code::Select, Word, All, Arg(0), Zero), All};
  }
  if (named(Name, "shfl.sync")) {
    Regs Both = B.shuffle(Words[2], Arg(0), Arg(1), Arg(2), Arg(3));
    Both.resize(leaves(I.getType()).size());
    return Both;
  }
  if (Name.consume_front("redux.sync.")) {
    Shape Ty = Name.consume_front("u") ? Word : signedOf(32);
    if (std::optional<Op> Does = parse<Op>(Name))
      return One(B.wave(WaveOp::Reduce, Ty, Arg(0), Zero, Arg(1), *Does));
  }
  // Such as `atomic.max.gen.i.cta`. The backend knows no unsigned form of these.
  if (Words[0] == "atomic" && Words.size() > 4 && Words[2] == "gen")
    if (std::optional<Op> Does = ptxOp(Words[1])) {
      Shape Ty = shape(&I).isFloat() ? shape(&I) : signedOf(shape(&I).Width);
      bool Swaps = *Does == Op::Cas;
      return One(B.access(*Does, Ty, space(I.getArgOperand(0)), Arg(0), Arg(1 + Swaps),
                          Swaps ? Arg(1) : Zero));
    }
  return std::nullopt;
}

} // namespace atomcheck::runtime
