#include "Checks/Conformance.h"

#include "Catalogue/KnownFaults.h"
#include "llvm/ADT/StringExtras.h"

#include <map>
#include <set>

using namespace llvm;

namespace atomcheck {

Expectation expectationFor(const Case &C, const Target &T, unsigned ClangMajor) {
  std::vector<std::string> Flags = {modeFlag(C.Flags).str()};
  // These name an instruction, or say in their name that it is unsafe.
  if (C.Spelled == Spelling::Unsafe || (C.Spelled == Spelling::Intrinsic && info(C.Ty).isFloat()))
    Flags.push_back(modeFlag(Mode::UnsafeFP).str());
  // HIP promises that these work on any memory.
  if (C.Spelled == Spelling::Safe)
    Flags = {modeFlag(Mode::FineGrained).str()};
  Set<Permission> Allowed = permissionsOf(Flags, ClangMajor);
  if (C.Use == Usage::Unused)
    Allowed.insert(Permission::ResultUnused);
  Expectation E = expectation(T, C, Allowed);
  // That permits the instruction, and does not demand it.
  if (C.Spelled == Spelling::Unsafe)
    E.Or.insert(expectation(T, C, permissionsOf({}, ClangMajor)).Want);
  // CUDA's headers write these as inline PTX on a generic address. And nvcc can prove a pointer
  // global where no shared address ever escapes.
  bool InlinePtx =
      C.Spelled == Spelling::AtomicRef || (C.Spelled == Spelling::Vendor && info(C.Ty).Lanes > 1);
  if (!T.isAMD() && (InlinePtx || !ClangMajor)) {
    Atomic Other = C;
    Other.Memory = C.Memory == Space::Generic ? Space::Global : Space::Generic;
    Expectation There = expectation(T, Other, Allowed);
    E.Or.insert(There.Want);
    E.Or = E.Or | There.Or;
  }
  return E;
}

void checkConformance(Report &R, unsigned ClangMajor, bool Strict) {
  struct Group {
    Finding F;
    std::set<std::string> Atomics;
    size_t Count = 0;
  };
  std::map<std::string, Group> Groups;
  for (const Site &S : R.Sites) {
    const Target &T = *findTarget(S.Arch);
    Case C = *Case::fromId(S.CaseId);
    Expectation E = expectationFor(C, T, ClangMajor);
    auto Disagree = [&](Aspect A, const Twine &Message) {
      const KnownFault *Known = findKnownFault(S, T, A, ClangMajor, &C);
      std::string Text = Known ? Known->Name + ": " + Known->Summary
                               : (name(C.Spelled) + " spelling: " + Message).str();
      Group &G = Groups[Text];
      if (!G.Count++)
        G.F = {Known ? "known-fault" : "broken-expectation",
               Known && !Strict ? Severity::Note : Severity::Error,
               Text,
               {},
               S.Arch + " " + S.CaseId};
      if (!Known)
        G.Atomics.insert((name(S.Operation) + " " + name(S.Ty)).str());
      if (!is_contained(G.F.Archs, S.Arch))
        G.F.Archs.push_back(S.Arch);
    };
    // A loop in a header is the vendor's choice, and there for any compiler.
    bool ByHeader = needsVendorHeaders(C.Spelled) && S.Lowering == Lowering::CasLoop &&
                    S.Origin == Origin::Source;
    if (S.Lowering != E.Want && !E.Or.has(S.Lowering) && !ByHeader)
      Disagree(Aspect::Lowering,
               S.verdict() + " in place of " + name(E.Want) + " (" + E.Source + ")");
    if (scopeFit(S) == Fit::Weaker)
      Disagree(Aspect::Scope, name(S.EmittedScope) + " scope in place of " + name(S.Scope));
    if (orderingFit(S) == Fit::Weaker)
      Disagree(Aspect::Ordering, name(S.EmittedOrder) + " in place of " + name(S.Order));
    if (S.EmittedType != Type::Unknown)
      Disagree(Aspect::Sign, "a comparison with the wrong sign");
  }
  constexpr size_t MaxNamed = 6;
  for (Group &G : make_second_range(Groups)) {
    size_t Named = std::min(G.Atomics.size(), MaxNamed);
    G.F.Message += "; " + utostr(G.Count) + (G.Count == 1 ? " cell" : " cells");
    if (Named)
      G.F.Message += " of " + join(G.Atomics.begin(), std::next(G.Atomics.begin(), Named), ", ") +
                     (Named < G.Atomics.size() ? " and more" : "");
    R.Findings.push_back(std::move(G.F));
  }
}

} // namespace atomcheck
