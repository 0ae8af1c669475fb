// The catalogue as a table of products. A new operation or spelling is a new row.
#include "Catalogue/Catalogue.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace atomcheck {

Names enumNames(Spelling) {
  static constexpr StringLiteral All[] = {"scoped", "gnu",    "hip",  "intrinsic",
                                          "vendor", "unsafe", "safe", "atomic-ref"};
  return All;
}

Names enumNames(Mode) {
  static constexpr StringLiteral All[] = {"default", "unsafe-fp",       "fine-grained",
                                          "remote",  "ignore-denormal", "ftz"};
  return All;
}

Names enumNames(Usage) {
  static constexpr StringLiteral All[] = {"used", "unused", "uniform"};
  return All;
}

StringRef modeFlag(Mode M) {
  static constexpr StringLiteral Flags[] = {"",
                                            "-munsafe-fp-atomics",
                                            "-fatomic-fine-grained-memory",
                                            "-fatomic-remote-memory",
                                            "-fatomic-ignore-denormal-mode",
                                            "-fgpu-flush-denormals-to-zero"};
  return Flags[static_cast<unsigned>(M)];
}

bool needsVendorHeaders(Spelling S) { return S >= Spelling::Vendor; }

std::string Case::id() const {
  return join_items(".", name(Spelled), name(Operation), name(Ty), name(Memory), name(Scope),
                    name(Order), name(Use), name(Flags));
}

std::optional<Case> Case::fromId(StringRef Id) {
  Case C;
  auto Take = [&]<class E>(E &Field) {
    auto [Word, Rest] = Id.split('.');
    Id = Rest;
    std::optional<E> Value = parse<E>(Word);
    Field = Value.value_or(E());
    return Value.has_value();
  };
  if (Take(C.Spelled) && Take(C.Operation) && Take(C.Ty) && Take(C.Memory) && Take(C.Scope) &&
      Take(C.Order) && Take(C.Use) && Take(C.Flags) && Id.empty())
    return C;
  return std::nullopt;
}

bool CaseFilter::admits(const Case &C) const {
  return Spellings.admits(C.Spelled) && Ops.admits(C.Operation) && Types.admits(C.Ty) &&
         Spaces.admits(C.Memory) && Scopes.admits(C.Scope) && Orderings.admits(C.Order) &&
         Usages.admits(C.Use) && Modes.admits(C.Flags);
}

namespace {

using enum Op;
using Ordering::Relaxed, Ordering::Acquire, Ordering::Release, Ordering::AcqRel, Ordering::SeqCst;
using Scope::Thread, Scope::Wave, Scope::Block, Scope::Cluster, Scope::Device, Scope::System;
using Space::Global, Space::Shared, Space::Generic, Space::Private;
using Type::F16, Type::BF16, Type::F32, Type::F64, Type::V2F16, Type::V2BF16;
using Type::I8, Type::I16, Type::I32, Type::I64, Type::I128;
using Type::U8, Type::U16, Type::U32, Type::U64;

/// Operations and the types that go with them.
struct Kinds {
  Set<Op> Ops;
  Set<Type> Types;
};

/// Which compilers and targets a row is for.
struct Needs {
  Set<Vendor> Vendors;
  Set<Feature> Features;
  unsigned FirstClang = 0;
};

/// The product of all its sets, less what `isValid` rules out.
struct Row {
  Spelling Spelled;
  std::vector<Kinds> What;
  Set<Space> Spaces;
  Set<Scope> Scopes;
  Set<Ordering> Orderings;
  Set<Usage> Usages;
  Needs For = {};
  Set<Mode> Modes = {Mode::Default};
};

std::vector<Row> rows() {
  const Set<Op> Moves = {Xchg, Cas, Load, Store}, Logic = {And, Or, Xor}, MinMax = {Min, Max};
  const Set<Op> Arithmetic = {Add, Sub, Min, Max}, Integer = Arithmetic | Logic | Moves;
  const Set<Type> Words = {I32, I64}, UWords = {U32, U64}, Floats = {F32, F64};
  const Kinds Ints = {Integer | Set<Op>{Nand}, {I8, I16, I32, I64}};
  const Kinds UInts = {MinMax, {U8, U16, U32, U64}};
  const Kinds Reals = {Arithmetic | Moves, {F16, BF16, F32, F64}};
  const Kinds Quads = {Moves | Set<Op>{Add}, {I128}};
  const Kinds Fences = {{Fence}, {Type::Unknown}};
  const std::vector<Kinds> WordSized = {{Integer, Words}, {MinMax, UWords}, {Arithmetic, Floats}};
  const std::vector<Kinds> Runtime = {{{Add, Sub, Min, Max, And, Or, Xor, Xchg, Cas}, {I32, U32}},
                                      {{Add, Min, Max, And, Or, Xor, Xchg, Cas}, {U64}},
                                      {MinMax, {I64}},
                                      {{Add, Xchg}, {F32}}};
  const Kinds Wraps = {{Inc, Dec}, {U32}}, AddF64 = {{Add}, {F64}};

  const Set<Space> Spaces = {Global, Shared, Generic};
  const Set<Scope> Scopes = {Block, Device, System};
  const Set<Ordering> Orders = {Relaxed, Acquire, Release, AcqRel, SeqCst};
  const Set<Usage> Used = {Usage::Used}, Both = {Usage::Used, Usage::Unused};
  const Needs Clang = {{}, {}, 19}, AMD = {{Vendor::AMD}};
  auto Having = [](Feature F) { return Needs{{}, {F}}; };
  const Needs Pascal = Having(Feature::ScopedAtomics), Volta = Having(Feature::OrderedAtomics),
              Hopper = Having(Feature::WideAtomics);
  const Set<Mode> Unsafe = {Mode::Default, Mode::UnsafeFP};

  using S = Spelling;
  // clang-format off
  return {
      {S::Scoped, {Ints, UInts, Reals}, Spaces, Scopes, Orders, Used, Clang},
      {S::Scoped, {Ints, UInts, Reals}, Spaces, Scopes, {Relaxed}, {Usage::Unused}, Clang},
      {S::Scoped, WordSized, {Global, Shared}, {Device}, {Relaxed}, {Usage::Uniform}, Clang},
      {S::Scoped, WordSized, {Private}, {Thread}, {Relaxed}, Used, Clang},
      {S::Scoped, WordSized, {Global}, {Thread, Wave}, {Relaxed, SeqCst}, Used, AMD},
      {S::Scoped, {Quads}, Spaces, Scopes, Orders, Used, {{}, {Feature::WideAtomics}, 22}},
      {S::Scoped, WordSized, {Global}, {Cluster}, Orders, Used, {{}, {Feature::WideAtomics}, 22}},
      {S::Scoped, {{{Inc, Dec}, UWords}}, Spaces, Scopes, Orders, Used, {{}, {}, 22}},
      {S::Scoped, {Fences}, {Space::Unknown}, Scopes, Orders, Used, {{}, {}, 20}},
      {S::Scoped, {{Arithmetic, Floats}}, Spaces, {Device, System}, {Relaxed}, Both, AMD, {Mode::UnsafeFP}},
      {S::Scoped, {{Arithmetic, Floats}}, Spaces, {Device, System}, {Relaxed}, Both, Clang, {Mode::FlushToZero}},
      {S::Scoped, WordSized, {Global, Generic}, {Device, System}, {Relaxed}, Used, {{Vendor::AMD}, {}, 21},
       {Mode::FineGrained, Mode::Remote, Mode::IgnoreDenormal}},
      {S::Gnu, {Ints, UInts, Reals}, {Global}, {System}, {Relaxed, SeqCst}, Used, Clang},
      {S::Gnu, {Quads}, {Global}, {System}, {Relaxed}, Used, Clang},
      {S::Gnu, {Fences}, {Space::Unknown}, {System}, Orders, Used, Clang},
      {S::Hip, WordSized, {Global, Shared}, Scopes, {Relaxed, SeqCst}, Used, AMD},
      {S::Intrinsic, {{{Inc, Dec}, UWords}}, Spaces, Scopes, {Relaxed, SeqCst}, Used, AMD},
      {S::Intrinsic, {{{Add, Min, Max}, {F32}}}, {Shared}, {System}, {Relaxed, SeqCst}, Both, AMD},
      {S::Intrinsic, {Fences}, {Space::Unknown}, Scopes, Orders, Used, AMD},
      {S::Intrinsic, {{{Add}, {F32, F64, V2F16}}}, {Global}, {Device}, {Relaxed}, Both, Having(Feature::GlobalAddF64)},
      {S::Intrinsic, {{{Add}, {V2BF16}}}, {Global}, {Device}, {Relaxed}, Both, Having(Feature::FlatAddPacked)},
      {S::Intrinsic, {{{Add, And, Or, Xor, Min, Max, Xchg, Cas}, Words}, {MinMax, UWords}, Wraps, {{Add}, Floats}},
       Spaces, Scopes, {Relaxed}, Used, {{}, {Feature::ScopedAtomics}, 19}},
      {S::Vendor, Runtime, Spaces, {Device}, {Relaxed}, Both},
      {S::Vendor, Runtime, {Global, Shared}, {Device}, {Relaxed}, {Usage::Uniform}},
      {S::Vendor, Runtime, Spaces, {System}, {Relaxed}, Used, AMD},
      {S::Vendor, Runtime, Spaces, {Block, System}, {Relaxed}, Used, Pascal},
      {S::Vendor, {Wraps}, Spaces, {Device}, {Relaxed}, Both},
      {S::Vendor, {Fences}, {Space::Unknown}, Scopes, {SeqCst}, Used},
      {S::Vendor, {AddF64}, Spaces, Scopes, {Relaxed}, Both, Pascal},
      {S::Vendor, {{{Add, Min, Max}, {F64}}, {MinMax, {F32}}}, Spaces, {Device, System}, {Relaxed}, Both, AMD, Unsafe},
      {S::Vendor, {{{Add}, {F32}}}, Spaces, {Device}, {Relaxed}, Both, AMD, {Mode::UnsafeFP}},
      {S::Vendor, {{{Add}, {F32}}}, Spaces, {Device}, {Relaxed}, Both, Clang, {Mode::FlushToZero}},
      {S::Vendor, {{{Add}, {F16, V2F16}}}, Spaces, {Device}, {Relaxed}, Both, Volta},
      {S::Vendor, {{{Add}, {BF16, V2BF16}}}, Spaces, {Device}, {Relaxed}, Both, Hopper},
      {S::Unsafe, {{{Add, Min, Max}, Floats}}, Spaces, {Device}, {Relaxed}, Both, AMD},
      {S::Safe, {{{Add, Min, Max}, Floats}}, Spaces, {Device}, {Relaxed}, Both, AMD},
      {S::AtomicRef, {{Integer, Words}, {{Add, Sub}, Floats}}, {Global, Shared}, Scopes, Orders, Used, Volta},
      {S::AtomicRef, {{{Add, Or, Max, Xchg}, {U8, U16}}, {MinMax, Floats}}, {Global}, {Device}, {Relaxed}, Used, Volta},
  };
  // clang-format on
}

bool applies(const Needs &N, const Target &T, unsigned ClangMajor) {
  return N.Vendors.admits(T.vendor()) && T.Features.hasAll(N.Features) &&
         ClangMajor >= N.FirstClang;
}

bool isValid(const Case &C) {
  if (!isReadModifyWrite(C.Operation) && C.Use != Usage::Used)
    return false;
  switch (C.Operation) {
  case Load:
    return C.Order != Release && C.Order != AcqRel;
  case Store:
    return C.Order != Acquire && C.Order != AcqRel;
  case Fence:
    return C.Order != Relaxed;
  default:
    return true;
  }
}

/// Replaces each case by one copy for each value of the field.
template <class E, class Owner>
void multiply(std::vector<Case> &Cases, E Owner::*Field, Set<E> Values) {
  std::vector<Case> Product;
  std::vector<E> Each = Values.values();
  for (Case C : Cases)
    for (E Value : Each) {
      C.*Field = Value;
      Product.push_back(C);
    }
  Cases = std::move(Product);
}

} // namespace

std::vector<Case> catalogue(const Target &T, unsigned ClangMajor, const CaseFilter &Filter) {
  std::vector<Case> Result;
  for (const Row &R : rows()) {
    if (!applies(R.For, T, ClangMajor) || (!ClangMajor && !needsVendorHeaders(R.Spelled)))
      continue;
    for (const Kinds &K : R.What) {
      std::vector<Case> Cases(1);
      Cases[0].Spelled = R.Spelled;
      multiply(Cases, &Case::Flags, R.Modes);
      multiply(Cases, &Case::Operation, K.Ops);
      multiply(Cases, &Case::Ty, K.Types);
      multiply(Cases, &Case::Memory, R.Spaces);
      multiply(Cases, &Case::Scope, R.Scopes);
      multiply(Cases, &Case::Order, R.Orderings);
      multiply(Cases, &Case::Use, R.Usages);
      copy_if(Cases, std::back_inserter(Result),
              [&](const Case &C) { return isValid(C) && Filter.admits(C); });
    }
  }
  return Result;
}

} // namespace atomcheck
