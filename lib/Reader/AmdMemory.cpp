// The one table of AMD's memory instructions and jumps.
//
// Whatever LLVM says may write memory, and is not named here, is an unknown atomic.
// unittests/Reader/AmdOpcodesTest.cpp walks all of LLVM's opcodes to show that none is.
#include "Reader/AmdInstruction.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace atomcheck {
namespace {

/// How the name of an operation begins, after `global_atomic_` or `ds_`. The first row that fits
/// holds.
struct OperationName {
  StringLiteral Start;
  Op Operation;
  /// Where the suffix does not tell.
  Element Kind = Element::Signed;
};

constexpr OperationName Operations[] = {
    {"sub_clamp", Op::SubSat, Element::Unsigned},
    {"csub", Op::SubSat, Element::Unsigned},
    {"cond_sub", Op::SubCond, Element::Unsigned},
    {"add", Op::Add},
    {"pk_add", Op::Add},
    {"ordered_add", Op::Add},
    {"ordered_count", Op::Add},
    {"append", Op::Add},
    {"consume", Op::Sub},
    {"sub", Op::Sub},
    {"rsub", Op::Other},
    {"mskor", Op::Other},
    {"wrap", Op::Other},
    {"condxchg", Op::Other},
    {"barrier_arrive", Op::Other},
    {"async_barrier_arrive", Op::Other},
    {"and", Op::And},
    {"or", Op::Or},
    {"xor", Op::Xor},
    {"inc", Op::Inc, Element::Unsigned},
    {"dec", Op::Dec, Element::Unsigned},
    {"min", Op::Min},
    {"max", Op::Max},
    {"smin", Op::Min},
    {"smax", Op::Max},
    {"umin", Op::Min, Element::Unsigned},
    {"umax", Op::Max, Element::Unsigned},
    {"fmin", Op::Min, Element::Float},
    {"fmax", Op::Max, Element::Float},
    {"swap", Op::Xchg},
    {"wrxchg", Op::Xchg},
    {"storexchg", Op::Xchg},
    {"cmpswap", Op::Cas},
    {"cmpst", Op::Cas},
    {"fcmpswap", Op::Cas, Element::Float},
};

/// Parts of the mnemonics that LLVM marks as writing memory, and that are no atomics: copies into
/// LDS, hints, waits, barriers, and the instructions of graphics.
constexpr StringLiteral NoAtomics[] = {"_load_",       "_store",      "_prefetch", "s_wait",
                                       "s_wakeup",     "ds_gws_",     "tensor_",   "exp",
                                       "ds_bvh_stack", "image_sample"};

struct FenceName {
  StringLiteral Name;
  Ordering Order;
  /// Where the instruction has no field for it.
  enum Scope Scope = Scope::System;
};

constexpr FenceName Fences[] = {
    {"buffer_wbl2", Ordering::Release},
    {"buffer_invl2", Ordering::Acquire},
    {"buffer_wbinvl1", Ordering::Acquire},
    {"buffer_wbinvl1_vol", Ordering::Acquire},
    {"buffer_gl0_inv", Ordering::Acquire, Scope::Block},
    {"buffer_gl1_inv", Ordering::Acquire},
    {"buffer_inv", Ordering::Acquire},
    {"global_wb", Ordering::Release},
    {"global_inv", Ordering::Acquire},
};

/// `Name` is such as `add_rtn_f32` or `umax_x2`. Returns false if it names no atomic operation.
bool readOperation(StringRef Name, Atomic &A) {
  const OperationName *Row =
      find_if(Operations, [&](const OperationName &R) { return Name.starts_with(R.Start); });
  if (Row == std::end(Operations))
    return false;
  StringRef Suffix = Name.rsplit('_').second;
  unsigned Bits = Suffix == "x2" || Suffix.ends_with("64") ? 64 : Suffix.ends_with("16") ? 16 : 32;
  Element Kind = Row->Kind;
  if (Suffix == "bf16")
    Kind = Element::BFloat;
  else if (Suffix.starts_with("f"))
    Kind = Element::Float;
  else if (Suffix.starts_with("u") && heedsSign(Row->Operation))
    Kind = Element::Unsigned;
  A.Operation = Row->Operation;
  A.Ty = typeOf(Kind, Bits, Name.starts_with("pk_") ? 2 : 1);
  return true;
}

/// The width of a load or store from its suffix, such as `dwordx2`, `ubyte` or `b16`.
Type accessType(StringRef Name) {
  static constexpr std::pair<StringLiteral, Type> Widths[] = {
      {"x4", Type::I128},   {"b128", Type::I128}, {"x2", Type::I64},  {"b64", Type::I64},
      {"short", Type::I16}, {"byte", Type::I8},   {"b32", Type::I32}, {"8", Type::I8},
      {"b16", Type::I16},   {"u16", Type::I16},   {"i16", Type::I16}, {"dword", Type::I32}};
  for (auto [Text, Ty] : Widths)
    if (Name.contains(Text))
      return Ty;
  return Type::Unknown;
}

/// The cache policy of a memory instruction, laid out as `CPol` in LLVM's SIDefines.h.
class CachePolicy {
public:
  explicit CachePolicy(const AmdInstruction &I) {
    SmallVector<int64_t, 8> Immediates;
    for (auto [Index, Info] : enumerate(I.desc().operands()))
      if (Info.RegClass < 0)
        Immediates.push_back(I.immediate(Index).value_or(0));
    // An offset comes first. An image has a channel mask and, by family, a dimension and `unorm`.
    size_t Position = 1;
    if (I.mnemonic().starts_with("image_") && I.Tables->Family >= Family::GFX10)
      Position = I.Tables->Family == Family::GFX12 ? 2 : 3;
    else if (I.mnemonic().starts_with("image_"))
      Position = 2;
    if (!Immediates.empty())
      Bits = Immediates[std::min(Position, Immediates.size() - 1)];
  }

  /// GFX942 calls it `sc0`.
  bool glc() const { return Bits & 1; }
  bool sc1() const { return Bits & 16; }

  /// For the two families that encode one.
  Scope scope(Family F) const {
    static constexpr Scope Field[] = {Scope::Wave, Scope::Block, Scope::Device, Scope::System};
    return Field[F == Family::GFX12 ? Bits >> 3 & 3 : 2 * sc1() + glc()];
  }

private:
  int64_t Bits = 0;
};

bool encodesScope(Family F) { return F == Family::GFX942 || F == Family::GFX12; }

/// The widest scope that an access is good for, by the code sequences in LLVM's AMDGPUUsage.
Scope accessScope(const Inst &I, CachePolicy Policy, Family F) {
  if (I.Access.Memory == Space::Shared)
    return Scope::Block;
  // On a read-modify-write, `sc0` asks for the old value.
  if (F == Family::GFX942 && I.isAtomic())
    return Policy.sc1() ? Scope::System : Scope::Device;
  if (encodesScope(F))
    return Policy.scope(F);
  if (I.Kind != Kind::Load || Policy.glc())
    return Scope::System;
  return F == Family::GFX10 ? Scope::Wave : Scope::Block;
}

bool describeFence(const AmdInstruction &From, Inst &I) {
  const FenceName *Row =
      find_if(Fences, [&](const FenceName &R) { return R.Name == From.mnemonic(); });
  if (Row == std::end(Fences))
    return false;
  Family F = From.Tables->Family;
  I.Kind = Kind::Fence;
  I.Access = {.Operation = Op::Fence, .Scope = Row->Scope, .Order = Row->Order};
  if (encodesScope(F))
    I.Access.Scope = CachePolicy(From).scope(F);
  else if (F == Family::GFX90A && Row->Name.starts_with("buffer_wbinvl1"))
    I.Access.Scope = Scope::Device;
  return true;
}

/// The target is left as a distance from the instruction.
void describeJump(const AmdInstruction &From, Inst &I) {
  StringRef Name = From.mnemonic();
  I.Conditional = Name.starts_with("s_cbranch_");
  if (I.Conditional || Name == "s_branch")
    I.Kind = Kind::Branch;
  else if (Name.starts_with("s_endpgm"))
    I.Kind = Kind::Exit;
  else if (Name.starts_with("s_setpc") || Name.starts_with("s_set_pc"))
    I.Kind = Kind::Return;
  else if (From.desc().isCall())
    I.Kind = Kind::Call;
  // The operand is a signed count of words from the next instruction.
  if (std::optional<int64_t> Words = From.immediate(From.desc().getNumDefs());
      Words && (I.Kind == Kind::Branch || Name.starts_with("s_call")))
    I.Target = 4 + 4 * int64_t(int16_t(*Words));
  // GFX1250's long branch counts bytes from the end of its literal.
  if (std::optional<int64_t> Bytes = From.immediate(0); Bytes && Name == "s_add_pc_i64") {
    I.Kind = Kind::Branch;
    I.Target = (isUInt<31>(*Bytes) ? 8 : 12) + *Bytes;
  }
}

} // namespace

Inst AmdInstruction::describe() const {
  Inst I{.Form = this};
  const MCInstrDesc &Desc = desc();
  auto [Unit, Rest] = Mnemonic.split('_');
  if (!Desc.mayLoad() && !Desc.mayStore()) {
    if (Unit == "s")
      describeJump(*this, I);
    else if (Unit != "v")
      describeFence(*this, I);
    return I;
  }

  Atomic &A = I.Access;
  StringRef Operation = Mnemonic.contains("_atomic_") ? Mnemonic.split("_atomic_").second
                        : Unit == "ds"                ? Rest
                                                      : "";
  // Scalar loads read constants, which is like any computation.
  bool Loads = Unit != "s" && (Rest.starts_with("load") || Rest.starts_with("read"));
  bool Stores = Rest.starts_with("store") || Rest.starts_with("write");
  if (readOperation(Operation, A)) {
    I.Kind = A.Operation == Op::Cas ? Kind::Cas : Kind::Rmw;
  } else if (Loads || Stores) {
    I.Kind = Loads ? Kind::Load : Kind::Store;
    A = {Loads ? Op::Load : Op::Store, accessType(Rest)};
  } else if (Desc.mayStore() &&
             none_of(NoAtomics, [&](StringRef Part) { return Mnemonic.contains(Part); })) {
    I.Kind = Kind::Rmw;
  } else {
    return I;
  }

  A.Memory = StringSwitch<Space>(Unit)
                 .Case("ds", Space::Shared)
                 .Case("flat", Space::Generic)
                 .Case("scratch", Space::Private)
                 .Default(Space::Global);
  A.Scope = accessScope(I, CachePolicy(*this), Tables->Family);
  return I;
}

} // namespace atomcheck
