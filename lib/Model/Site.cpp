#include "Model/Site.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace atomcheck {

Names enumNames(Lowering) {
  static constexpr StringLiteral All[] = {"unknown", "native",     "cas-loop", "cas",
                                          "mixed",   "non-atomic", "call",     "unsupported"};
  return All;
}

Names enumNames(Origin) {
  static constexpr StringLiteral All[] = {"unknown", "compiler", "assembler", "source"};
  return All;
}

Names enumNames(Cause) {
  static constexpr StringLiteral All[] = {
      "unknown",   "no-instruction",  "width",       "scope",  "memory",
      "denormals", "generic-pointer", "result-used", "source", "missed"};
  return All;
}

Names enumNames(Listing) {
  static constexpr StringLiteral All[] = {"source", "ir", "expanded", "ptx", "isa"};
  return All;
}

bool Frame::inWrapperHeader() const {
  static constexpr StringLiteral Folders[] = {
      "/lib/clang/", "/include/hip/",      "/include/c++/",    "/include/crt/",
      "/cccl/cuda/", "/include/cuda/std/", "/include/cuda/__", "/include/cooperative_groups"};
  static constexpr StringLiteral Files[] = {"device_atomic_functions.h", "cuda_fp16.h",
                                            "cuda_bf16.h", "device_functions.h", "__clang_"};
  StringRef Path = File, Name = sys::path::filename(Path);
  return inAtomicsHeader() || any_of(Folders, [&](StringRef F) { return Path.contains(F); }) ||
         any_of(Files, [&](StringRef F) { return Name.starts_with(F); }) ||
         (Name.starts_with("sm_") &&
          (Name.contains("_atomic_functions.h") || Name.contains("_intrinsics.h")));
}

bool Frame::inAtomicsHeader() const {
  return StringRef(File).ends_with(AtomicsHeader) || StringRef(File).contains("/atomcheck/detail/");
}

bool Site::inAtomicsHeader() const {
  return any_of(Where, [](const Frame &F) { return F.inAtomicsHeader(); });
}

const Frame *Site::userFrame() const {
  for (const Frame &F : Where)
    if (F.Line && !F.inWrapperHeader())
      return &F;
  return Where.empty() ? nullptr : &Where.back();
}

Frames Site::userFrames() const {
  return Where.empty() ? Frames() : Frames(userFrame(), Where.data() + Where.size());
}

std::string Site::verdict() const {
  std::string Text = name(Became).str();
  return loops() && By != Origin::Unknown ? Text + "/" + name(By).str() : Text;
}

std::string Site::describe() const {
  std::string Text = Operation == Op::Unknown ? "atomic" : name(Operation).str();
  if (Ty != Type::Unknown)
    Text += " " + name(Ty).str();
  if (Memory != Space::Unknown)
    Text += " " + name(Memory).str();
  return Text;
}

std::string Site::identity() const {
  if (!CaseId.empty())
    return Arch + "\n" + CaseId;
  const Frame *At = userFrame();
  // What follows " (." is a suffix that the compiler made up, at times from the file's path.
  return join_items("\n", Arch, At ? sys::path::filename(At->File) : "",
                    StringRef(Kernel).split(" (.").first, Code, name(Operation),
                    utostr(info(Ty).bits()));
}

Scope effectiveScope(const Atomic &A) {
  if (A.Memory == Space::Private)
    return std::min(A.Reach, Scope::Thread);
  return A.Memory == Space::Shared ? std::min(A.Reach, Scope::Block) : A.Reach;
}

Fit scopeFit(const Site &S) {
  if (S.Reach == Scope::Unknown || S.EmittedScope == Scope::Unknown)
    return Fit::Unknown;
  if (S.EmittedScope < effectiveScope(S))
    return Fit::Weaker;
  return S.EmittedScope > S.Reach ? Fit::Stronger : Fit::Exact;
}

Fit orderingFit(const Site &S) {
  if (S.Order == Ordering::Unknown || S.EmittedOrder == Ordering::Unknown)
    return Fit::Unknown;
  if (S.Order == S.EmittedOrder)
    return Fit::Exact;
  bool Covers = (!acquires(S.Order) || acquires(S.EmittedOrder)) &&
                (!releases(S.Order) || releases(S.EmittedOrder)) && S.Order != Ordering::SeqCst;
  return Covers ? Fit::Stronger : Fit::Weaker;
}

} // namespace atomcheck
