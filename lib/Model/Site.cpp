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

bool Site::inAtomicsHeader() const {
  return any_of(Where, [](const Frame &F) { return F.Author == Author::Atomcheck; });
}

const Frame *userFrame(const Frames &Where) {
  for (const Frame &F : Where)
    if (F.Line && !F.inWrapperHeader())
      return &F;
  return Where.empty() ? nullptr : &Where.back();
}

Frames Site::userFrames() const {
  return Where.empty() ? Frames() : Frames(userFrame(), Where.data() + Where.size());
}

std::string Site::verdict() const {
  std::string Text = name(Lowering).str();
  return loops() && Origin != Origin::Unknown ? Text + "/" + name(Origin).str() : Text;
}

std::string Site::describe() const {
  std::string Text = Operation == Op::Unknown ? "atomic" : name(Operation).str();
  if (Ty != Type::Unknown)
    Text += " " + name(Ty).str();
  if (Memory != Space::Unknown)
    Text += " " + name(Memory).str();
  return Text;
}

std::string withoutInternalNamespace(StringRef Kernel) {
  std::string Name = Kernel.str();
  for (size_t Start, End; (Start = Name.find("_INTERNAL_")) != std::string::npos &&
                          (End = Name.find("::", Start)) != std::string::npos &&
                          (!Start || !isAlnum(Name[Start - 1]));)
    Name.erase(Start, End + 2 - Start);
  return Name;
}

std::string Site::identity(Op As) const {
  if (!CaseId.empty())
    return Arch + "\n" + CaseId;
  const Frame *At = userFrame();
  // What follows " (." is a suffix that the compiler made up, at times from the file's path.
  return join_items("\n", Arch, At ? sys::path::filename(At->File) : "",
                    withoutInternalNamespace(StringRef(Kernel).split(" (.").first), Code, name(As),
                    utostr(info(Ty).bits()));
}

Scope effectiveScope(const Atomic &A) {
  if (A.Memory == Space::Private)
    return std::min(A.Scope, Scope::Thread);
  if (A.Memory == Space::Cluster)
    return std::min(A.Scope, Scope::Cluster);
  return A.Memory == Space::Shared ? std::min(A.Scope, Scope::Block) : A.Scope;
}

Fit scopeFit(const Site &S) {
  if (S.Scope == Scope::Unknown || S.EmittedScope == Scope::Unknown)
    return Fit::Unknown;
  if (S.EmittedScope < effectiveScope(S))
    return Fit::Weaker;
  return S.EmittedScope > S.Scope ? Fit::Stronger : Fit::Exact;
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
