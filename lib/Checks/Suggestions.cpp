#include "Checks/Suggestions.h"

#include "Verdict/Rules.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace atomcheck {
namespace {

struct Gain {
  Set<Op> Ops;
  Set<Type> Types;
  bool OnSharedMemory;
  /// `{0}` is the header's function for the operation.
  const char *Advice;
};

constexpr Gain OnNvidia[] = {
    {{Op::Add},
     {Type::F16, Type::BF16},
     false,
     "atomcheck::scatter_add does this with one packed add; it returns nothing, and may change the "
     "bits of a NaN beside the element"},
    {{Op::Add},
     {Type::F32},
     false,
     "{0} keeps the native add with any Clang; it flushes denormals, as nvcc's does"},
    {{Op::Min, Op::Max},
     {Type::F32},
     true,
     "{0} does this with integer instructions; a NaN loses to any number, and -0 is below +0"},
    {{Op::Min, Op::Max},
     {Type::F64},
     false,
     "{0} does this with integer instructions; a NaN loses to any number, and -0 is below +0"},
    {{Op::Add, Op::Sub, Op::Xchg},
     {Type::I8, Type::I16},
     true,
     "{0} loops too, but makes one CAS for each address in a warp, and so is faster under "
     "contention"},
};

} // namespace

std::string suggestHeader(const Verdict &V, const Target &T) {
  const Site &S = V.S;
  if (S.Lowering != Lowering::CasLoop)
    return "";
  if (S.inAtomicsHeader())
    return T.isAMD() && V.HeaderWants.Operation != Op::Unknown &&
                   expectation(T, V.HeaderWants,
                               {Permission::NoFineGrained, Permission::FlushDenormals})
                           .Want == Lowering::Native
               ? "atomcheck::memory::coarse_grained lets this be native, and it may then do "
                 "nothing on fine-grained memory"
               : "";
  std::string Function = S.Operation == Op::Xchg ? "atomcheck::exchange"
                                                 : "atomcheck::fetch_" + name(S.Operation).str();
  for (const Gain &G : OnNvidia)
    if (!T.isAMD() && G.Ops.has(S.Operation) && G.Types.has(S.Ty) &&
        (G.OnSharedMemory || S.Memory != Space::Shared))
      return "in <atomcheck/atomics.h>, " + formatv(/*Validate=*/false, G.Advice, Function).str();
  return "";
}

} // namespace atomcheck
