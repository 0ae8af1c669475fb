#include "Analysis/SourceHints.h"

#include "Analysis/Reasons.h"

using namespace llvm;

namespace atomcheck {

/// Machine code shows that a loop keeps an extreme, but hardly which. The names around it do.
static void nameExtreme(Judged &J, const Target &T, SourceText &Text) {
  if (!J.Shape.IsMinOrMax || J.S.Operation != Op::Cas || J.S.By != Origin::Source)
    return;
  for (const Frame &F : J.S.Where) {
    std::string Line = StringRef(Text.code(F)).lower();
    bool Min = StringRef(Line).contains("min"), Max = StringRef(Line).contains("max");
    if (Min != Max) {
      J.S.Operation = Min ? Op::Min : Op::Max;
      J.S.Ty = typeOf(info(J.Shape.Ty).Kind, info(J.S.Ty).bits());
      return explainLoop(J, T);
    }
  }
}

/// Clang's IR for CUDA's functions asks for more than CUDA promises, and differs by release.
static void askAsCudaDoes(Judged &J, const Target &T, SourceText &Text) {
  Site &S = J.S;
  if (S.Where.empty() ||
      !StringRef(S.Where[0].File).ends_with("/__clang_cuda_device_functions.h") ||
      !isReadModifyWrite(S.Operation))
    return;
  StringRef Builtin = Text.line(S.Where[0]);
  if (!Builtin.contains("__nvvm_atom_"))
    return;
  S.Reach = Builtin.contains("_sys_")   ? Scope::System
            : Builtin.contains("_cta_") ? Scope::Block
                                        : Scope::Device;
  S.Order = Ordering::Relaxed;
  readMemoryOrder(S, T, J.Order);
}

void addSourceHints(Judged &J, const Target &T, SourceText &Text) {
  nameExtreme(J, T, Text);
  askAsCudaDoes(J, T, Text);
  if (const Frame *At = J.S.userFrame())
    J.S.Code = Text.code(*At);
}

} // namespace atomcheck
