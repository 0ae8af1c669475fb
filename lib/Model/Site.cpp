#include "Model/Site.h"

#include "Model/FindingRules.h"
#include "Model/Target.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <map>
#include <set>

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

Names enumNames(Severity) {
  static constexpr StringLiteral All[] = {"note", "warning", "error"};
  return All;
}

bool Frame::inWrapperHeader() const {
  static constexpr StringLiteral Folders[] = {
      "/lib/clang/",        "/include/hip/",      "/include/c++/",    "/include/crt/",
      "/cccl/cuda/",        "/include/cuda/std/", "/include/cuda/__", "/include/cooperative_groups",
      "/include/atomcheck/"};
  static constexpr StringLiteral Files[] = {"device_atomic_functions.h", "cuda_fp16.h",
                                            "cuda_bf16.h", "device_functions.h", "__clang_"};
  StringRef Path = File, Name = sys::path::filename(Path);
  return any_of(Folders, [&](StringRef F) { return Path.contains(F); }) ||
         any_of(Files, [&](StringRef F) { return Name.starts_with(F); }) ||
         (Name.starts_with("sm_") &&
          (Name.contains("_atomic_functions.h") || Name.contains("_intrinsics.h")));
}

const Frame *Site::userFrame() const {
  for (const Frame &F : Where)
    if (F.Line && !F.inWrapperHeader())
      return &F;
  return Where.empty() ? nullptr : &Where.back();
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

template <class T> static void moveAll(std::vector<T> &From, std::vector<T> &To) {
  To.insert(To.end(), std::make_move_iterator(From.begin()), std::make_move_iterator(From.end()));
}

void Report::append(Report Other) {
  for (auto &Entry : Other.Toolchain) {
    auto Own = find_if(Toolchain, [&](const auto &E) { return E.first == Entry.first; });
    if (Own == Toolchain.end())
      Toolchain.push_back(std::move(Entry));
    else if (Entry.first == "binaries" || (Entry.first == "targets" && *Own != Entry))
      Own->second += ", " + Entry.second;
  }
  moveAll(Other.Sites, Sites);
  moveAll(Other.Findings, Findings);
  moveAll(Other.Errors, Errors);
  moveAll(Other.Skips, Skips);
}

/// Orders targets as their table does; those that it lacks come last.
static bool archBefore(const std::string &A, const std::string &B) {
  if (A == B)
    return false;
  auto Rank = [](StringRef Arch) {
    const Target *T = findTarget(Arch);
    return std::pair(T ? T : allTargets().end(), Arch);
  };
  return Rank(A) < Rank(B);
}

static void sortArchs(std::vector<std::string> &Archs) {
  sort(Archs, archBefore);
  Archs.erase(unique(Archs), Archs.end());
}

void Report::normalise() {
  // Sites are large, and finding the user's frame takes time, so sort keys.
  static const Frame Nowhere;
  std::vector<std::pair<const Frame *, Site *>> Keys;
  for (Site &S : Sites)
    Keys.emplace_back(S.Where.empty() ? &Nowhere : S.userFrame(), &S);
  stable_sort(Keys, [](const auto &A, const auto &B) {
    // The cells of a matrix keep the catalogue's order.
    auto Key = [](const auto &K) {
      const Site &S = *K.second;
      return std::tie(S.Input, *K.first, S.CaseId.empty() ? S.Kernel : S.Input);
    };
    auto Order = Key(A) <=> Key(B);
    return Order != 0 ? Order < 0 : archBefore(A.second->Arch, B.second->Arch);
  });
  std::vector<Site> Sorted;
  Sorted.reserve(Sites.size());
  for (auto &Key : Keys)
    Sorted.push_back(std::move(*Key.second));
  Sites = std::move(Sorted);

  std::map<std::tuple<Frame, std::string, std::string>, Finding> Folded;
  for (Finding &F : Findings) {
    auto [Entry, IsNew] = Folded.try_emplace({F.At, F.Rule, F.Message}, F);
    if (!IsNew)
      append_range(Entry->second.Archs, F.Archs);
  }
  Findings.clear();
  std::set<std::string> Given;
  for (Finding &F : make_second_range(Folded)) {
    if (const FindingRule *Rule = findFindingRule(F.Rule);
        Rule && Rule->Once && !Given.insert(F.Rule).second)
      continue;
    sortArchs(F.Archs);
    Findings.push_back(std::move(F));
  }
  for (std::vector<Omission> *List : {&Errors, &Skips})
    stable_sort(*List, [](const Omission &A, const Omission &B) {
      return A.Input != B.Input ? A.Input < B.Input : archBefore(A.Arch, B.Arch);
    });
}

std::vector<std::string> Report::archs() const {
  std::set<StringRef> Seen;
  for (const Site &S : Sites)
    Seen.insert(S.Arch);
  std::vector<std::string> Result(Seen.begin(), Seen.end());
  sortArchs(Result);
  return Result;
}

StringRef Report::compilerTitle() const {
  for (const auto &[Key, Value] : Toolchain)
    if (Key == "compiler")
      return Value;
  return "";
}

} // namespace atomcheck
