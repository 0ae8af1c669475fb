#include "Checks/KnownFaults.h"

using namespace llvm;

namespace atomcheck {
namespace {

constexpr unsigned Newest = 23;

bool isBuiltin(const Disagreement &D) {
  return D.C.Spelled == Spelling::Scoped || D.C.Spelled == Spelling::Gnu;
}
bool onNvptx(const Disagreement &D) { return !D.T.isAMD() && isBuiltin(D); }
bool became(const Disagreement &D, Lowering L) {
  return D.About == Aspect::Lowering && D.S.Lowering == L;
}

constexpr KnownFault Faults[] = {
    {"nvptx-rmw-drops-ordering", 19, 22,
     "a read-modify-write that PTX has an instruction for loses its scope and ordering",
     [](const Disagreement &D) {
       return onNvptx(D) && D.About != Aspect::Lowering && isReadModifyWrite(D.C.Operation) &&
              D.S.Origin != Origin::Compiler && D.C.Operation != Op::Cas;
     }},
    {"nvptx-cas-drops-ordering", 19, 20, "a CAS, and so any loop, loses its ordering",
     [](const Disagreement &D) {
       return onNvptx(D) && D.About == Aspect::Ordering && isReadModifyWrite(D.C.Operation);
     }},
    {"nvptx-cas-drops-system-scope", 19, 21, "a CAS, and so any loop, has device scope at most",
     [](const Disagreement &D) {
       // The barrier of a release is then as narrow.
       return onNvptx(D) && D.About != Aspect::Lowering && scopeFit(D.S) == Fit::Weaker &&
              isReadModifyWrite(D.C.Operation);
     }},
    {"nvptx-no-128-bit", 19, 21, "sm_90's 128-bit atomics are not used",
     [](const Disagreement &D) {
       return onNvptx(D) && D.C.Ty == Type::I128 &&
              (became(D, Lowering::Unsupported) || became(D, Lowering::Call));
     }},
    {"nvptx-ordered-access-crash", 19, 19,
     "an ordered load or store, or a fence, crashes the back end",
     [](const Disagreement &D) {
       return onNvptx(D) && !isReadModifyWrite(D.C.Operation) && D.C.Order != Ordering::Relaxed &&
              became(D, Lowering::Unsupported);
     }},
    {"amdgpu-system-min-max-loops", 19, 21, "system-scope integer min and max are loops",
     [](const Disagreement &D) {
       return D.T.isAMD() && !info(D.C.Ty).isFloat() && D.C.Scope == Scope::System &&
              isMinMax(D.C.Operation) && became(D, Lowering::CasLoop);
     }},
    {"amdgpu-float-default-loops", 19, 20,
     "float atomics are loops where a fitting instruction exists",
     [](const Disagreement &D) {
       return D.T.isAMD() && info(D.C.Ty).isFloat() && D.C.Memory != Space::Shared &&
              became(D, Lowering::CasLoop);
     }},
    {"nvptx-scoped-intrinsic-generic", 19, 22,
     "the _block and _system forms keep a generic address, for which ptxas adds loops",
     [](const Disagreement &D) {
       return !D.T.isAMD() && !isBuiltin(D) && D.C.Scope != Scope::Device &&
              became(D, Lowering::Mixed);
     }},
    {"nvptx-private-cas", 19, 23, "a CAS on private memory becomes PTX that ptxas rejects",
     [](const Disagreement &D) {
       return onNvptx(D) && D.C.Memory == Space::Private && D.C.Operation == Op::Cas &&
              became(D, Lowering::Unsupported);
     }},
    {"nvptx-wide-seq-cst", 22, 23,
     "a sequentially consistent 128-bit load, store or exchange crashes the back end",
     [](const Disagreement &D) {
       return onNvptx(D) && D.C.Ty == Type::I128 && D.C.Order == Ordering::SeqCst &&
              became(D, Lowering::Unsupported);
     }},
    {"nvptx-wide-load", 22, 23, "a 128-bit load becomes a CAS, which writes",
     [](const Disagreement &D) {
       return onNvptx(D) && D.C.Ty == Type::I128 && D.C.Operation == Op::Load &&
              became(D, Lowering::Cas);
     }},
    {"ptxas-shared-release", 0, Newest,
     "from sm_90 on, ptxas 13.0 gives no barrier to a release on shared memory that it makes a "
     "loop of",
     [](const Disagreement &D) {
       return D.T.has(Feature::WideAtomics) && D.About == Aspect::Ordering &&
              D.C.Memory == Space::Shared && D.S.Origin == Origin::Assembler &&
              D.C.Order != Ordering::SeqCst;
     }},
    {"hip-safe-add-is-native", 20, Newest,
     "HIP 6.4's safeAtomicAdd is an instruction that does nothing on fine-grained memory",
     [](const Disagreement &D) {
       return D.C.Spelled == Spelling::Safe && D.C.Operation == Op::Add &&
              became(D, Lowering::Native);
     }},
    {"hip-system-min-max", 19, Newest,
     "with unsafe float atomics, HIP 6.4's atomicMin_system and atomicMax_system have device scope",
     [](const Disagreement &D) {
       return D.T.isAMD() && D.C.Spelled == Spelling::Vendor && D.C.Flags == Mode::UnsafeFP &&
              D.About == Aspect::Scope && D.C.Operation != Op::Add &&
              D.S.EmittedScope == Scope::Device;
     }},
};

} // namespace

const KnownFault *findKnownFault(const Disagreement &D, unsigned ClangMajor) {
  const KnownFault *Found = find_if(Faults, [&](const KnownFault &F) {
    return F.First <= ClangMajor && std::min(ClangMajor, Newest) <= F.Last && F.Shows(D);
  });
  return Found == std::end(Faults) ? nullptr : Found;
}

} // namespace atomcheck
