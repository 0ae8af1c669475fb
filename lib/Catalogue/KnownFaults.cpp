#include "Catalogue/KnownFaults.h"

#include "Catalogue/Faults.inc"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace atomcheck {
namespace {

using Words = std::vector<std::string>;

/// An outcome's `when`. An empty list or set admits everything.
struct Conditions {
  /// Narrower than the fault's own versions.
  Words Versions;
  /// Names such as `gfx90a`, or prefixes such as `sm_*`.
  Words Targets;
  /// Each may name a loop's origin too, as `cas-loop/assembler` does.
  Words Lowerings;
  CaseFilter Asked;
};

/// An outcome's `gives`. A field that is empty excuses nothing.
struct WrongResult {
  std::string Lowering;
  /// Part of the error message, where the lowering is `unsupported`.
  std::string Message;
  std::optional<enum Scope> Scope;
  std::optional<Ordering> Order;
  /// `signed` or `unsigned`.
  std::string Comparison;
  std::string RunFailure;
};

struct Outcome {
  Conditions When;
  WrongResult Gives;
};

struct FaultEntry : KnownFault {
  Words Versions;
  std::vector<Outcome> Outcomes;
};

struct FaultTable {
  /// A later release is held to what this one does.
  uint64_t NewestClang = 0;
  std::vector<FaultEntry> Faults;
};

/// Reads an object whose keys are all optional. A mistyped key would silently widen an excuse, so
/// one that nobody asks for is an error.
class StrictMapper {
public:
  StrictMapper(const json::Value &V, json::Path P) : Value(V), Where(P) {}

  template <class T> bool map(StringLiteral Key, T &Out) {
    Keys.push_back(Key);
    json::ObjectMapper O(Value, Where);
    return O && O.mapOptional(Key, Out);
  }
  template <class E> bool map(StringLiteral Key, Set<E> &Out) {
    Words Listed;
    if (!map(Key, Listed))
      return false;
    for (StringRef Name : Listed) {
      std::optional<E> Each = parse<E>(Name);
      if (!Each)
        return refuse(Key, "unknown name");
      Out.insert(*Each);
    }
    return true;
  }
  template <class E> bool map(StringLiteral Key, std::optional<E> &Out) {
    std::string Name;
    if (!map(Key, Name))
      return false;
    Out = parse<E>(Name);
    return Out || Name.empty() || refuse(Key, "unknown name");
  }
  bool hasNoOtherKey() {
    for (StringRef Key : make_first_range(*Value.getAsObject()))
      if (!is_contained(Keys, Key))
        return refuse(Key, "unknown key");
    return true;
  }

private:
  bool refuse(StringRef Key, StringLiteral Problem) {
    Where.field(Key).report(Problem);
    return false;
  }

  const json::Value &Value;
  json::Path Where;
  std::vector<StringRef> Keys;
};

bool fromJSON(const json::Value &V, Conditions &C, json::Path P) {
  StrictMapper O(V, P);
  return O.map("version", C.Versions) && O.map("target", C.Targets) &&
         O.map("lowering", C.Lowerings) && O.map("spelling", C.Asked.Spellings) &&
         O.map("op", C.Asked.Ops) && O.map("type", C.Asked.Types) &&
         O.map("space", C.Asked.Spaces) && O.map("scope", C.Asked.Scopes) &&
         O.map("ordering", C.Asked.Orderings) && O.map("mode", C.Asked.Modes) && O.hasNoOtherKey();
}

bool fromJSON(const json::Value &V, WrongResult &R, json::Path P) {
  StrictMapper O(V, P);
  return O.map("lowering", R.Lowering) && O.map("message", R.Message) && O.map("scope", R.Scope) &&
         O.map("ordering", R.Order) && O.map("comparison", R.Comparison) &&
         O.map("run_failure", R.RunFailure) && O.hasNoOtherKey();
}

bool fromJSON(const json::Value &V, Outcome &Out, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("when", Out.When) && O.map("gives", Out.Gives);
}

bool fromJSON(const json::Value &V, FaultEntry &F, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("name", F.Name) && O.map("summary", F.Summary) &&
         O.map("versions", F.Versions) && O.mapOptional("outcomes", F.Outcomes);
}

bool fromJSON(const json::Value &V, FaultTable &Table, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("newest_clang", Table.NewestClang) && O.map("faults", Table.Faults);
}

const FaultTable &faultTable() {
  static const FaultTable Table = [] {
    Expected<FaultTable> Read = json::parse<FaultTable>(FaultsJson, "faults.json");
    if (!Read)
      reportFatalInternalError(Read.takeError());
    return std::move(*Read);
  }();
  return Table;
}

/// An empty list admits everything.
bool admits(const Words &Listed, function_ref<bool(StringRef)> Matches) {
  return Listed.empty() || any_of(Listed, Matches);
}

bool hasLowering(const Site &S, StringRef Name) {
  return Name == name(S.Lowering) || Name == S.verdict();
}

bool isTarget(const Target &T, StringRef Pattern) {
  return Pattern.consume_back("*") ? T.Name.starts_with(Pattern) : T.Name == Pattern;
}

/// For a site in a user's code, which has no spelling and no mode.
bool admitsSite(const CaseFilter &Asked, const Site &S, const Target &T) {
  // HIP's functions compile to the same IR as the builtins, for which that outcome may be right.
  if (T.isAMD() && !Asked.Spellings.empty() && all_of(Asked.Spellings.values(), needsVendorHeaders))
    return false;
  return Asked.Ops.admits(S.Operation) && Asked.Types.admits(S.Ty) &&
         Asked.Spaces.admits(S.Memory) && Asked.Scopes.admits(S.Scope) &&
         Asked.Orderings.admits(S.Order);
}

bool isExactly(const WrongResult &Listed, const Site &S, Aspect About) {
  switch (About) {
  case Aspect::Lowering:
    return hasLowering(S, Listed.Lowering) && StringRef(S.Reason).contains(Listed.Message);
  case Aspect::Scope:
    return Listed.Scope == S.EmittedScope;
  case Aspect::Ordering:
    return Listed.Order == S.EmittedOrder;
  case Aspect::Sign:
    return Listed.Comparison == (info(S.Ty).Kind == Element::Unsigned ? "signed" : "unsigned");
  }
  llvm_unreachable("every aspect is handled above");
}

/// The first outcome of this compiler on this target that `Fits`, with its fault; or two nulls.
std::pair<const KnownFault *, const Outcome *>
findOutcome(const Target &T, unsigned ClangMajor, function_ref<bool(const Outcome &)> Fits) {
  const FaultTable &Table = faultTable();
  // A regression lists exact releases, such as 23.1.3, and so never has this version.
  std::string Version =
      ClangMajor ? utostr(std::min<uint64_t>(ClangMajor, Table.NewestClang)) : "nvcc";
  for (const FaultEntry &F : Table.Faults) {
    if (!is_contained(F.Versions, Version))
      continue;
    for (const Outcome &O : F.Outcomes)
      if (admits(O.When.Versions, [&](StringRef V) { return V == Version; }) &&
          admits(O.When.Targets, [&](StringRef Name) { return isTarget(T, Name); }) && Fits(O))
        return {&F, &O};
  }
  return {nullptr, nullptr};
}

} // namespace

const KnownFault *findKnownFault(const Site &S, const Target &T, Aspect About, unsigned ClangMajor,
                                 const Case *Cell) {
  auto Fits = [&](const Outcome &O) {
    return (Cell ? O.When.Asked.admits(*Cell) : admitsSite(O.When.Asked, S, T)) &&
           admits(O.When.Lowerings, [&](StringRef Name) { return hasLowering(S, Name); }) &&
           isExactly(O.Gives, S, About);
  };
  return findOutcome(T, ClangMajor, Fits).first;
}

std::optional<KnownRunFailure> findKnownRunFailure(const Case &Cell, const Target &T,
                                                   unsigned ClangMajor) {
  auto [Fault, Found] = findOutcome(T, ClangMajor, [&](const Outcome &O) {
    return !O.Gives.RunFailure.empty() && O.When.Asked.admits(Cell);
  });
  if (!Found)
    return std::nullopt;
  return KnownRunFailure{Fault, Found->Gives.RunFailure};
}

} // namespace atomcheck
