#include "Verdict/Decide.h"

#include "Support/Trace.h"
#include "Verdict/MemoryOrder.h"
#include "Verdict/Reasons.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace atomcheck {
namespace {

using Traces = SmallVector<const Trace *, 4>;

/// Those whose machine instruction is of that kind.
Traces select(ArrayRef<Trace> From, Kind K) {
  Traces Found;
  for (const Trace &T : From)
    if (T.Machine && T.Machine->Kind == K)
      Found.push_back(&T);
  return Found;
}

/// nvcc prefixes a static function of relocatable code with a hash that changes with each build:
/// `__nv_static_N_`, then N characters and an underscore.
std::string readableName(StringRef Name) {
  // The demangler recurses, and no real name comes near this.
  constexpr size_t MaxLength = 16 << 10;
  StringRef Rest = Name;
  if (size_t Length = 0; Rest.consume_front("__nv_static_") && !Rest.consumeInteger(10, Length) &&
                         Length < Rest.size() && Rest.substr(Length + 1).starts_with("_"))
    Name = Rest.substr(Length + 2);
  return Name.size() > MaxLength ? Name.str() : withoutInternalNamespace(demangle(Name));
}

/// Whether a native instruction for that operation can do what was asked.
bool mayBecome(const Request &Asked, Op Got) {
  static constexpr Set<Op> Plain = {Op::Add, Op::Sub, Op::Min, Op::Max, Op::And, Op::Or, Op::Xor};
  // A compiler may add the negation, and may spell an update that changes nothing in another way.
  bool AreSums = Set{Op::Add, Op::Sub}.hasAll({Asked.Operation, Got});
  return Got == Asked.Operation || !Plain.hasAll({Asked.Operation, Got}) || AreSums ||
         (Got == Op::Add && (Asked.Operand == 0 || Asked.Operand == -1)) || !Asked.Callee.empty();
}

constexpr StringLiteral UndecodedReason =
    "the function holds instructions that the disassembler does not know";

class Decision {
public:
  Decision(const Evidence &E, const Context &C)
      : E(E), C(C), Natives(select(E.Performers, Kind::Rmw)),
        Swaps(select(E.Performers, Kind::Cas)) {
    if (!Natives.empty())
      erase_if(Swaps, [](const Trace *T) { return T->Machine->Cas.Role == CasRole::Unreachable; });
  }

  Verdict make() && {
    describeRequest();
    if (E.Fate == Fate::Undecoded)
      conclude(Lowering::Unknown, UndecodedReason);
    else if (E.Fate == Fate::NeverCompiled)
      conclude(Lowering::Unknown,
               "its function was never compiled; instantiate it, or call it from a kernel");
    else if (E.Fate == Fate::OptimisedAway)
      conclude(Lowering::NonAtomic, "the optimiser removed it: it cannot be reached, or no other "
                                    "thread can see its memory");
    else if (!E.HasMachineCode)
      stopAtPtx();
    else if (!Natives.empty() || !Swaps.empty())
      decideAtomics();
    else if (S.Operation == Op::Fence)
      decideFence();
    else if (S.Operation == Op::Load || S.Operation == Op::Store)
      decideAccess();
    else
      decideVanished();

    if (S.loops())
      explainLoop(V, C.T);
    if (S.Cause == Cause::Memory && C.Defaults.has(Permission::NoFineGrained))
      S.Reason +=
          "; the flags rule that out, so an attribute overrides them here, or the optimiser "
          "forgot them as it merged two atomics";
    assert((S.Lowering != Lowering::Native || !S.Instructions.empty() || !S.Reason.empty()) &&
           "native must cite an instruction or a rule");
    if (E.Fate == Fate::Merged) {
      S.Reason += (S.Reason.empty() ? "" : "; ") +
                  formatv("it shares {0} with its twin in the other arm of a branch",
                          join(std::exchange(S.Instructions, {}), ", "))
                      .str();
    }
    return std::move(V);
  }

private:
  void conclude(Lowering L, const Twine &Reason) {
    S.Lowering = L;
    S.Reason = Reason.str();
  }

  void describeRequest() {
    V = {.Asked = E.Asked, .Call = E.Call, .OnRarePath = E.OnRarePath};
    static_cast<Atomic &>(S) = E.Asked;
    S.Arch = C.Arch;
    S.Kernel = readableName(E.Kernel);
    S.Where = E.Asked.Where;
    S.InRuntime = E.Asked.InRuntime;
    S.Listings = E.Listings;
    S.Memory = addressSpace();
    if (S.Operation == Op::Cas)
      V.Asked.Allowed = C.Defaults;
    // An intrinsic's name leaves out much of what its instruction says.
    if (!E.Asked.Callee.empty() && !E.Performers.empty()) {
      const Trace &First = E.Performers.front();
      const Atomic &Got = First.earliest().Access;
      if (S.Operation == Op::Unknown || S.Operation == Got.Operation)
        std::tie(S.Operation, S.Ty) = std::tie(Got.Operation, Got.Ty);
      if (First.Ptx)
        std::tie(S.Scope, S.Order) = std::tie(Got.Scope, Got.Order);
    }
    if (E.Promised) {
      std::tie(S.Scope, S.Order) = std::tie(E.Promised->Scope, E.Promised->Order);
      if (E.Promised->Memory == Space::Shared)
        S.Memory = Space::Shared;
      if (S.Operation == E.Promised->Operation &&
          info(S.Ty).bits() == info(E.Promised->Ty).bits() &&
          info(S.Ty).isFloat() == info(E.Promised->Ty).isFloat())
        S.Ty = E.Promised->Ty;
    }
  }

  /// As the last stage that states one has it.
  Space addressSpace() const {
    if (E.Performers.empty() || E.Asked.Memory == Space::Private)
      return E.Asked.Memory;
    Space First = E.Performers.front().earliest().Access.Memory;
    if (any_of(E.Performers,
               [](const Trace &T) {
                 return T.Machine && T.Machine->Cas.Role == CasRole::Unreachable;
               }) &&
        Swaps.empty())
      return Space::Global;
    if (any_of(E.Performers, [&](const Trace &T) { return T.earliest().Access.Memory != First; }))
      return Space::Generic;
    // Inline PTX uses generic addresses even where the compiler knows better.
    if (First == Space::Generic && all_of(E.Performers, [](const Trace &T) {
          return T.Machine && T.Machine->Access.Memory == Space::Shared;
        }))
      return Space::Shared;
    return First;
  }

  void stopAtPtx() {
    bool Loops =
        any_of(E.Performers, [](const Trace &T) { return T.Ptx->Cas.Role == CasRole::Retry; });
    conclude(Lowering::Unknown,
             C.NoMachineCode + "; the PTX has " + (Loops ? "a CAS loop" : "no CAS loop"));
  }

  void decideAtomics() {
    const Instruction *Widest = nullptr;
    for (const Trace &T : E.Performers)
      if (T.Machine) {
        S.Instructions.push_back(T.Machine->Mnemonic);
        if (!Widest || T.Machine->Access.Scope > Widest->Access.Scope)
          Widest = &*T.Machine;
      }
    readMemoryOrder(S, C.T, Widest, select(E.Companions, Kind::Fence));

    S.Lowering = Lowering::Native;
    if (!Swaps.empty())
      decideCas();
    if (S.Lowering == Lowering::CasLoop && !Natives.empty())
      listPaths();
    for (const Trace *T : Natives) {
      const Atomic &Got = T->Machine->Access;
      const TypeInfo &Asked = info(S.Ty), &Has = info(Got.Ty);
      if (Got.Operation == Op::Unknown)
        conclude(Lowering::Unknown,
                 "'" + T->Machine->Mnemonic + "' may write memory, and atomcheck does not know it");
      else if (E.From != Level::Machine && !mayBecome(E.Asked, Got.Operation))
        conclude(Lowering::Unknown,
                 "it became '" + T->Machine->Mnemonic + "', which is another operation");
      else if (isMinMax(S.Operation) && Asked.bits() && Has.bits() && !Asked.isFloat() &&
               !Has.isFloat() && Asked.Kind != Has.Kind)
        S.EmittedType = Got.Ty;
    }
    if (E.Fate == Fate::CopyMissing && !S.loops())
      conclude(Lowering::Unknown, "the IR asks for it more often than the machine code has it");
  }

  /// Who would have written a loop around that CAS.
  Origin originOf(const Trace &Cas) const {
    if (E.From == Level::Machine)
      return Origin::Unknown;
    unsigned Asked = info(E.Asked.Ty).bits(), Emitted = info(Cas.earliest().Access.Ty).bits();
    if (Cas.Ptx && Cas.Ptx->Kind != Kind::Cas)
      return Origin::Assembler;
    if (E.From == Level::IR && (S.Operation != Op::Cas || (Asked && Asked < Emitted)))
      return Origin::Compiler;
    if (Cas.Ptx && Cas.Ptx->Cas.Role != CasRole::Retry &&
        Emitted < info(Cas.Machine->Access.Ty).bits())
      return Origin::Assembler;
    return C.SeesSource ? Origin::Source : Origin::Unknown;
  }

  void decideCas() {
    const Trace *Telling = *max_element(Swaps, [](const Trace *A, const Trace *B) {
      return A->Machine->Cas.Role < B->Machine->Cas.Role;
    });
    Origin From = originOf(*Telling);
    bool IsExpansion = From == Origin::Compiler || From == Origin::Assembler;
    V.Cas = IsExpansion ? *E.cas() : E.WhenOptimised.value_or(*E.cas());
    // Unoptimised code can hide a retry behind spills, but an expansion that repeats must be one.
    if (V.Cas.Role == CasRole::Retry || (IsExpansion && V.Cas.Role > CasRole::Lone)) {
      S.Lowering = Lowering::CasLoop;
      S.Origin = From;
      V.LoopAuthor = From == Origin::Source ? E.LoopAuthor : Author::User;
      if (!IsExpansion && V.Cas.Operation != Op::Unknown)
        std::tie(S.Operation, S.Ty) = std::tie(V.Cas.Operation, V.Cas.Ty);
    } else if (S.Operation != Op::Cas && S.Operation != Op::Load) {
      conclude(Lowering::Unknown, "it became a compare-and-swap that is never retried");
    } else if (V.Cas.CallerDecides && E.CallerMayLoop) {
      conclude(Lowering::Unknown,
               "a compare-and-swap in a function that was not inlined; a caller may retry it");
    } else if (V.Cas.Role == CasRole::Undecided ||
               (C.Unoptimised && !E.WhenOptimised && V.Cas.Role > CasRole::Lone)) {
      conclude(Lowering::Unknown,
               "a compare-and-swap in a loop, whose expected value could not be followed");
    } else {
      conclude(Lowering::Cas,
               V.Cas.Role == CasRole::Probe
                   ? "a compare-and-swap that moves on to other addresses, as in a probe"
               : V.Cas.Role == CasRole::Lock
                   ? "a compare-and-swap that does not take up the value it saw, as in a lock"
                   : "a single compare-and-swap");
    }
  }

  void listPaths() {
    S.Lowering = Lowering::Mixed;
    for (const Trace &T : E.Performers) {
      if (!T.Machine)
        continue;
      SitePath Path{T.Machine->Access.Memory,
                    T.Machine->Kind == Kind::Cas ? Lowering::CasLoop : Lowering::Native};
      // On NVIDIA, the generic instruction succeeds on global memory, and the loops serve shared.
      if (!C.T.isAMD())
        Path.Memory = Path.Lowering == Lowering::Native ? Space::Global : Space::Shared;
      if (!is_contained(S.Paths, Path))
        S.Paths.push_back(Path);
    }
    // Without line tables, any store of the function would count.
    if (any_of(select(E.Companions, Kind::Store), [&](const Trace *T) {
          return T->Ptx ? T->Ptx->Kind == Kind::Rmw : !S.Where.empty();
        }))
      S.Paths.push_back({Space::Private, Lowering::NonAtomic});
  }

  void decideFence() {
    Traces Fences = select(E.Companions, Kind::Fence);
    for (const Trace *T : Fences)
      S.Instructions.push_back(T->Machine->Mnemonic);
    bool IsInPtx =
        any_of(E.Companions, [](const Trace &T) { return T.Ptx && T.Ptx->Kind == Kind::Fence; });
    if (!Fences.empty())
      S.Lowering = Lowering::Native;
    else if (!needsInstruction(S, C.T))
      conclude(Lowering::Native,
               "at this scope and ordering, the target needs no cache instruction or barrier");
    else if (IsInPtx)
      return conclude(
          Lowering::Unknown,
          "the PTX has this fence, and no barrier in the machine code could be traced to it");
    else
      conclude(Lowering::NonAtomic, "this fence needs an instruction, and the compiler left none");
    readMemoryOrder(S, C.T, nullptr, Fences);
  }

  void decideAccess() {
    Traces Candidates = select(E.Companions, S.Operation == Op::Load ? Kind::Load : Kind::Store);
    if (Candidates.empty() || S.Memory == Space::Private || (S.Ty == Type::I128 && callee()))
      return decideVanished();
    // Without line tables every access of the function is a candidate.
    auto Likelihood = [&](const Trace *T) {
      bool PtxSaysAtomic = T->Ptx && (T->Ptx->Access.Order != Ordering::Unknown ||
                                      StringRef(T->Ptx->Mnemonic).contains(".volatile"));
      bool InSameSpace = T->earliest().Access.Memory == S.Memory;
      bool MayBeSpill = StringRef(T->Machine->Mnemonic).starts_with("buffer_");
      return std::tuple(PtxSaysAtomic, InSameSpace, !MayBeSpill, T->Machine->Access.Scope,
                        T->Machine->Address);
    };
    const Trace *Best =
        *max_element(Candidates, [&](auto *A, auto *B) { return Likelihood(A) < Likelihood(B); });
    S.Lowering = Lowering::Native;
    S.Memory = Best->earliest().Access.Memory;
    S.Instructions = {Best->Machine->Mnemonic};
    readMemoryOrder(S, C.T, &*Best->Machine, select(E.Companions, Kind::Fence));
  }

  /// The undefined routine that stands for it.
  std::optional<StringRef> callee() const {
    for (const Trace &T : E.Companions)
      if (!T.earliest().Callee.empty())
        return T.earliest().Callee;
    if (!E.Asked.Callee.empty() && !StringRef(E.Asked.Callee).starts_with("llvm."))
      return E.Asked.Callee;
    return std::nullopt;
  }

  /// It left no atomic instruction.
  void decideVanished() {
    Traces Loads = select(E.Companions, Kind::Load);
    bool ChangesNothing = E.Asked.Operand == (S.Operation == Op::And ? -1 : 0) &&
                          is_contained({Op::Add, Op::Sub, Op::And, Op::Or, Op::Xor}, S.Operation);
    if (std::optional<StringRef> Name = callee()) {
      V.Asked.Callee = *Name;
      conclude(Lowering::Call, "left to '" + *Name + "', which nothing here defines");
    } else if (S.Memory == Space::Private) {
      conclude(Lowering::NonAtomic, "no other thread can see private memory");
    } else if (E.FunctionHasUndecoded) {
      conclude(Lowering::Unknown, UndecodedReason);
    } else if (!E.Performers.empty()) {
      conclude(Lowering::NonAtomic, "ptxas optimised it away");
    } else if (!Loads.empty() && ChangesNothing) {
      S.Instructions = {Loads.back()->Machine->Mnemonic};
      conclude(Lowering::Native, "the update changes nothing, and became a load");
    } else if (!Loads.empty() && !select(E.Companions, Kind::Store).empty() && !S.Where.empty()) {
      conclude(Lowering::NonAtomic, "it became a plain load and store");
    } else {
      conclude(Lowering::Unknown, "the IR asks for it, and no instruction could be traced to it");
    }
  }

  const Evidence &E;
  const Context &C;
  /// The performers that are no CAS, and those that are one and can run.
  Traces Natives, Swaps;
  Verdict V;
  Site &S = V.S;
};

std::string summarise(const Evidence &E, const Site &S) {
  std::string Text = formatv("{0} in {1} is {2}:", S.describe(), S.Kernel, S.verdict());
  for (auto [Label, All] : {std::pair("performed by", &E.Performers), {"beside", &E.Companions}})
    for (const Trace &T : *All)
      Text += formatv("\n  {0} {1} -> {2} {3}", Label, T.Ptx ? T.Ptx->Mnemonic : "",
                      T.Machine ? T.Machine->Mnemonic : "nothing",
                      T.Machine && T.Machine->Kind == Kind::Cas ? name(T.Machine->Cas.Role) : "");
  return Text;
}

} // namespace

Verdict decide(const Evidence &E, const Context &C) { return Decision(E, C).make(); }

std::vector<Verdict> decideAll(ArrayRef<Evidence> All, const Context &C) {
  std::vector<Verdict> Verdicts;
  Verdicts.reserve(All.size());
  for (const Evidence &E : All) {
    Verdicts.push_back(decide(E, C));
    trace("verdict", [&] { return summarise(E, Verdicts.back().S); });
  }
  return Verdicts;
}

} // namespace atomcheck
