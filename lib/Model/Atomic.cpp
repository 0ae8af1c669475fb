// The names of operations and the table of types.
#include "Model/Atomic.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace atomcheck {

Names enumNames(Op) {
  static constexpr StringLiteral All[] = {
      "unknown", "add",   "sub",      "min",     "max",     "and",     "or",
      "xor",     "nand",  "xchg",     "cas",     "inc",     "dec",     "load",
      "store",   "fence", "sub_cond", "sub_sat", "minimum", "maximum", "other"};
  return All;
}

Names enumNames(Type) {
  static constexpr StringLiteral All[] = {"unknown", "i8",    "u8",    "i16",    "u16",    "i32",
                                          "u32",     "i64",   "u64",   "i128",   "u128",   "f16",
                                          "bf16",    "f32",   "f64",   "v2f16",  "v2bf16", "v2f32",
                                          "v4f32",   "v4f16", "v8f16", "v4bf16", "v8bf16"};
  return All;
}

Names enumNames(Space) {
  static constexpr StringLiteral All[] = {"unknown", "global",  "shared",
                                          "generic", "private", "cluster"};
  return All;
}

Names enumNames(Scope) {
  static constexpr StringLiteral All[] = {"unknown", "thread", "wave",  "block",
                                          "cluster", "device", "system"};
  return All;
}

Names enumNames(Ordering) {
  static constexpr StringLiteral All[] = {"unknown", "relaxed", "acquire",
                                          "release", "acq_rel", "seq_cst"};
  return All;
}

static constexpr TypeInfo Types[] = {
    // kind of element, bits of an element, lanes, name in C++
    {Element::Signed, 0, 0, "void"},
    {Element::Signed, 8, 1, "signed char"},
    {Element::Unsigned, 8, 1, "unsigned char"},
    {Element::Signed, 16, 1, "short"},
    {Element::Unsigned, 16, 1, "unsigned short"},
    {Element::Signed, 32, 1, "int"},
    {Element::Unsigned, 32, 1, "unsigned"},
    {Element::Signed, 64, 1, "long long"},
    {Element::Unsigned, 64, 1, "unsigned long long"},
    {Element::Signed, 128, 1, "__int128"},
    {Element::Unsigned, 128, 1, "unsigned __int128"},
    {Element::Float, 16, 1, "_Float16"},
    {Element::BFloat, 16, 1, "__bf16"},
    {Element::Float, 32, 1, "float"},
    {Element::Float, 64, 1, "double"},
    {Element::Float, 16, 2, "v2f16"},
    {Element::BFloat, 16, 2, "v2bf16"},
    {Element::Float, 32, 2, "float2"},
    {Element::Float, 32, 4, "float4"},
    {Element::Float, 16, 4, "v4f16"},
    {Element::Float, 16, 8, "v8f16"},
    {Element::BFloat, 16, 4, "v4bf16"},
    {Element::BFloat, 16, 8, "v8bf16"},
};

const TypeInfo &info(Type T) { return Types[static_cast<unsigned>(T)]; }

Type typeOf(Element Kind, unsigned ElementBits, unsigned Lanes) {
  for (const TypeInfo &T : Types)
    if (T.Kind == Kind && T.ElementBits == ElementBits && T.Lanes == Lanes)
      return static_cast<Type>(&T - Types);
  return Type::Unknown;
}

Type typeSpelled(StringRef Spelling) {
  for (const TypeInfo &T : Types)
    if (T.Spelling == Spelling)
      return static_cast<Type>(&T - Types);
  return StringSwitch<Type>(Spelling)
      .Case("char", Type::I8)
      .Case("bool", Type::U8)
      .Case("unsigned int", Type::U32)
      .Case("long", Type::I64)
      .Case("unsigned long", Type::U64)
      .Case("__half", Type::F16)
      .Case("__half2", Type::V2F16)
      .EndsWith("_bfloat16", Type::BF16)
      .EndsWith("_bfloat162", Type::V2BF16)
      .Default(Type::Unknown);
}

std::string withCudaVectorNames(StringRef Name) {
  static const Regex Vector("HIP_vector_type<(u?)(nsigned )?([a-z]+), ([1-4])[uU]?> ?");
  std::string Result = Name.str();
  while (Name.contains("HIP_vector_type") && Vector.match(Result))
    Result = Vector.sub(R"(\1\3\4)", Result);
  return Result;
}

} // namespace atomcheck
