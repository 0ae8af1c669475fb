// The meaning of AMD instructions, as LLVM prints them: memory operations and control flow.
#include "Reader/Isa.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace atomcheck {
namespace {

bool hasWord(StringRef Operands, StringRef Word) {
  return is_contained(split(Operands, ' '), Word);
}

/// Reads what follows `global_atomic_` or `ds_`, such as `add_rtn_f32` or `umax_x2`.
void readOperation(StringRef Name, Atomic &A) {
  bool Packed = Name.consume_front("pk_");
  StringRef Word = Name.split('_').first;
  bool IsFloat = Word.consume_front("f");
  bool IsUnsigned = Word.consume_front("u");
  if (Word == "smin" || Word == "smax")
    Word = Word.drop_front();
  A.Operation = StringSwitch<Op>(Word)
                    .Cases({"swap", "wrxchg", "storexchg", "wrxchg2", "wrxchg2st64"}, Op::Xchg)
                    .Cases({"cmpswap", "cmpst", "cmpstore"}, Op::Cas)
                    .Cases({"rsub", "csub", "cond"}, Op::Sub)
                    .Cases({"load", "store"}, Op::Unknown)
                    .Default(parse<Op>(Word).value_or(Op::Unknown));

  StringRef Suffix = Name.rsplit('_').second;
  unsigned Bits = Suffix == "x2" || Suffix.ends_with("64") ? 64 : Suffix.ends_with("16") ? 16 : 32;
  Element Kind = Element::Signed;
  if (Suffix == "bf16")
    Kind = Element::BFloat;
  else if (IsFloat || Suffix.starts_with("f"))
    Kind = Element::Float;
  else if (heedsSign(A.Operation) &&
           (IsUnsigned || Suffix.starts_with("u") || A.Operation >= Op::Inc))
    Kind = Element::Unsigned;
  A.Ty = typeOf(Kind, Bits, Packed ? 2 : 1);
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

/// GFX942's two cache bits, and GFX12's scope field.
Scope encodedScope(StringRef Operands, Family F) {
  if (F == Family::GFX942) {
    bool Sc0 = hasWord(Operands, "sc0");
    if (hasWord(Operands, "sc1"))
      return Sc0 ? Scope::System : Scope::Device;
    return Sc0 ? Scope::Block : Scope::Wave;
  }
  return StringSwitch<Scope>(Operands.split("scope:SCOPE_").second.take_until(isSpace))
      .Case("SYS", Scope::System)
      .Case("DEV", Scope::Device)
      .Case("SE", Scope::Block)
      .Default(Scope::Wave);
}

/// The widest scope that an access is good for, by the code sequences in LLVM's AMDGPUUsage.
Scope accessScope(const Inst &I, Family F) {
  StringRef Operands = I.operands();
  if (I.What.Memory == Space::Shared)
    return Scope::Block;
  // On a read-modify-write, `sc0` asks for the old value.
  if (F == Family::GFX942 && I.isAtomic())
    return hasWord(Operands, "sc1") ? Scope::System : Scope::Device;
  if (F == Family::GFX942 || F == Family::GFX12)
    return encodedScope(Operands, F);
  if (I.Is != Kind::Load || hasWord(Operands, "glc"))
    return Scope::System;
  return F == Family::GFX10 ? Scope::Wave : Scope::Block;
}

bool describeFence(Inst &I, StringRef Name, Family F) {
  struct Row {
    StringLiteral Name;
    Ordering Order;
    Scope Reach;
  };
  static constexpr Row Fences[] = {
      {"buffer_wbl2", Ordering::Release, Scope::System},
      {"buffer_invl2", Ordering::Acquire, Scope::System},
      {"buffer_wbinvl1", Ordering::Acquire, Scope::System},
      {"buffer_wbinvl1_vol", Ordering::Acquire, Scope::System},
      {"buffer_gl0_inv", Ordering::Acquire, Scope::Block},
      {"buffer_gl1_inv", Ordering::Acquire, Scope::System},
      {"buffer_inv", Ordering::Acquire, Scope::Unknown},
      {"global_wb", Ordering::Release, Scope::Unknown},
      {"global_inv", Ordering::Acquire, Scope::Unknown},
  };
  const Row *Found = find_if(Fences, [&](const Row &R) { return R.Name == Name; });
  if (Found == std::end(Fences))
    return false;
  I.Is = Kind::Fence;
  I.What = {Op::Fence, Type::Unknown, Space::Unknown, Found->Reach, Found->Order};
  if (F == Family::GFX942 || F == Family::GFX12)
    I.What.Reach = encodedScope(I.operands(), F);
  else if (F == Family::GFX90A && Name.starts_with("buffer_wbinvl1"))
    I.What.Reach = Scope::Device;
  return true;
}

void describeScalar(Inst &I, StringRef Name) {
  I.Conditional = Name.starts_with("s_cbranch_");
  if (I.Conditional || Name == "s_branch")
    I.Is = Kind::Branch;
  else if (Name.starts_with("s_endpgm") || Name.starts_with("s_setpc"))
    I.Is = Kind::Exit;
  else if (Name.starts_with("s_swappc") || Name.starts_with("s_call"))
    I.Is = Kind::Call;
}

} // namespace

void describeAmd(Inst &I, Family F) {
  StringRef Name = I.mnemonic();
  auto [Unit, Rest] = Name.split('_');
  if (Unit == "v" || describeFence(I, Name, F))
    return;
  bool IsAtomic = Name.contains("_atomic_");
  if (Unit == "s" && !IsAtomic)
    return describeScalar(I, Name);

  bool Loads = Rest.starts_with("load") || Rest.starts_with("read");
  bool Stores =
      (Rest.starts_with("store") && !Rest.starts_with("storexchg")) || Rest.starts_with("write");
  Atomic &A = I.What;
  if (IsAtomic) {
    readOperation(Name.split("_atomic_").second, A);
  } else if (Loads || Stores) {
    I.Is = Loads ? Kind::Load : Kind::Store;
    A.Operation = Loads ? Op::Load : Op::Store;
    A.Ty = accessType(Rest);
  } else if (Unit == "ds") {
    readOperation(Rest, A);
    // The rest move data between lanes, or belong to graphics.
    IsAtomic = A.Operation != Op::Unknown || Rest.starts_with("mskor") ||
               Rest.starts_with("wrap") || Rest.starts_with("condxchg") || Rest == "append" ||
               Rest == "consume";
  }
  if (IsAtomic)
    I.Is = A.Operation == Op::Cas ? Kind::Cas : Kind::Rmw;
  if (I.Is == Kind::Other)
    return;
  // Compute kernels load and store through buffers for their stack alone.
  A.Memory = StringSwitch<Space>(Unit)
                 .Case("ds", Space::Shared)
                 .Case("flat", Space::Generic)
                 .Case("scratch", Space::Private)
                 .Case("buffer", IsAtomic ? Space::Global : Space::Private)
                 .Default(Space::Global);
  A.Reach = accessScope(I, F);
}

} // namespace atomcheck
