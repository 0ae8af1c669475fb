// Machine code decides the lowering. The stages before it tell who made a loop, and why.
#include "Analysis/Verdict.h"

#include "Analysis/Reasons.h"

using namespace llvm;

namespace atomcheck {
namespace {

using Observations = SmallVector<const Observation *, 4>;

Observations select(ArrayRef<const Observation *> From, function_ref<bool(const Inst &)> Wanted) {
  Observations Result;
  copy_if(From, std::back_inserter(Result),
          [&](const Observation *O) { return O->Machine && Wanted(*O->Machine); });
  return Result;
}

Observations select(ArrayRef<const Observation *> From, Kind K) {
  return select(From, [&](const Inst &I) { return I.Is == K; });
}

void decide(Site &S, Lowering L, const Twine &Reason) {
  S.Became = L;
  S.Reason = Reason.str();
}

/// The address space as the last stage that states one has it.
Space spaceOf(const Match &M) {
  if (M.Main.empty() || M.Asked.Memory == Space::Private)
    return M.Asked.Memory;
  auto Of = [](const Observation *O) { return O->earliest().What.Memory; };
  Space First = Of(M.Main.front());
  if (!all_of(M.Main, [&](const Observation *O) { return Of(O) == First; }))
    return Space::Generic;
  // Inline PTX uses generic addresses even where the compiler knows better.
  if (First == Space::Generic && all_of(M.Main, [](const Observation *O) {
        return O->Machine && O->Machine->What.Memory == Space::Shared;
      }))
    return Space::Shared;
  return First;
}

Origin originOf(const Match &M, const Observation &Cas, const Context &C) {
  if (M.From == Level::Machine)
    return Origin::Unknown;
  unsigned Asked = info(M.Asked.Ty).bits(), Emitted = info(Cas.earliest().What.Ty).bits();
  if (Cas.FromPtx && Cas.FromPtx->Is != Kind::Cas)
    return Origin::Assembler;
  if (M.From == Level::IR && (M.Asked.Operation != Op::Cas || (Asked && Asked < Emitted)))
    return Origin::Compiler;
  if (Cas.FromPtx && Cas.PtxShape.Is != CasRole::Retry &&
      Emitted < info(Cas.Machine->What.Ty).bits())
    return Origin::Assembler;
  return C.HasIR || C.FromNvcc ? Origin::Source : Origin::Unknown;
}

void judgeCas(Judged &J, const Match &M, ArrayRef<const Observation *> Swaps, const Context &C) {
  Site &S = J.S;
  const auto *Retry =
      find_if(Swaps, [](const Observation *O) { return O->Shape.Is == CasRole::Retry; });
  // Unoptimised code hides a retry behind spills, but what was not asked as a CAS must be one.
  if (Retry == Swaps.end() &&
      is_contained({Origin::Compiler, Origin::Assembler}, originOf(M, *Swaps.front(), C)))
    Retry = find_if(Swaps, [](const Observation *O) { return O->Shape.Is != CasRole::Lone; });
  // A loop's first round may be peeled off, and then looks like a lone CAS.
  const auto *Telling =
      max_element(Swaps, [](auto *A, auto *B) { return A->Shape.Is < B->Shape.Is; });
  J.Shape = (*(Retry == Swaps.end() ? Telling : Retry))->Shape;

  if (Retry != Swaps.end()) {
    S.Became = Lowering::CasLoop;
    S.By = originOf(M, **Retry, C);
    if (S.Operation == Op::Cas && J.Shape.Operation != Op::Unknown &&
        (S.By == Origin::Source || S.By == Origin::Unknown)) {
      S.Operation = J.Shape.Operation;
      S.Ty = J.Shape.Ty;
    }
  } else if (S.Operation == Op::Cas || S.Operation == Op::Load) {
    static constexpr StringLiteral Reasons[] = {
        "a single compare-and-swap",
        "a compare-and-swap that does not take up the value it saw, as in a lock",
        "a compare-and-swap that moves on to other addresses, as in a probe"};
    decide(S, Lowering::Cas, Reasons[static_cast<unsigned>(J.Shape.Is)]);
  } else {
    decide(S, Lowering::Unknown, "it became a compare-and-swap that is never retried");
  }
}

/// For a read-modify-write that left no atomic instruction.
void judgeVanished(Site &S, const Match &M, const Observed &Seen) {
  auto Call = find_if(M.Beside, [](const Observation *O) { return !O->earliest().Callee.empty(); });
  bool Loads = !select(M.Beside, Kind::Load).empty(),
       Stores = !select(M.Beside, Kind::Store).empty();
  if (Call != M.Beside.end())
    decide(S, Lowering::Call,
           "left to '" + (*Call)->earliest().Callee + "', which nothing here defines");
  else if (S.Memory == Space::Private)
    decide(S, Lowering::NonAtomic, "no other thread can see private memory");
  else if (Seen.Machine->HasUndecoded)
    decide(S, Lowering::Unknown, UndecodedReason);
  else if (Loads && Stores)
    decide(S, Lowering::NonAtomic, "it became a plain load and store");
  else if (Loads && M.Asked.Operand == (S.Operation == Op::And ? -1 : 0))
    decide(S, Lowering::Native, "the update changes nothing, and became a load");
  else if (!M.Main.empty())
    decide(S, Lowering::NonAtomic, "ptxas optimised it away");
  else if (!M.Asked.Callee.empty() && !StringRef(M.Asked.Callee).starts_with("llvm."))
    decide(S, Lowering::Call, "left to '" + M.Asked.Callee + "', which nothing here defines");
  else
    decide(S, Lowering::Unknown, "no instruction in the machine code could be traced to it");
}

/// Returns the load or store, where it is one and was found.
const Inst *judgeAccess(Site &S, const Match &M, const Observed &Seen) {
  if (S.Operation == Op::Fence) {
    S.Became = Lowering::Native;
    for (const Observation *O : select(M.Beside, Kind::Fence))
      S.Instructions.push_back(O->Machine->mnemonic().str());
    return nullptr;
  }
  // Without line tables every access of the function is a candidate; an atomic one has the widest
  // scope, or comes from a PTX instruction that says so.
  auto Rank = [&](const Observation *O) {
    Space Memory = O->earliest().What.Memory;
    return std::tuple(O->FromPtx && (isPtxAtomic(*O->FromPtx) ||
                                     StringRef(O->FromPtx->Text).contains(".volatile")),
                      Memory == S.Memory, O->Machine->What.Reach, O->Machine->Address);
  };
  Observations Candidates = select(M.Beside, S.Operation == Op::Load ? Kind::Load : Kind::Store);
  if (Candidates.empty() || S.Memory == Space::Private ||
      (S.Ty == Type::I128 &&
       any_of(M.Beside, [](const Observation *O) { return !O->earliest().Callee.empty(); }))) {
    judgeVanished(S, M, Seen);
    return nullptr;
  }
  const Observation *Best =
      *max_element(Candidates, [&](auto *A, auto *B) { return Rank(A) < Rank(B); });
  S.Became = Lowering::Native;
  S.Memory = Best->earliest().What.Memory;
  S.Instructions = {Best->Machine->mnemonic().str()};
  return Best->Machine;
}

/// Returns the instruction that stands for the rest.
const Inst *judgeAtomics(Judged &J, const Match &M, ArrayRef<const Observation *> Machine,
                         const Context &C) {
  Site &S = J.S;
  for (const Observation *O : Machine)
    S.Instructions.push_back(O->Machine->mnemonic().str());
  Observations Natives = select(Machine, Kind::Rmw), Swaps = select(Machine, Kind::Cas);
  S.Became = Lowering::Native;
  if (!Swaps.empty())
    judgeCas(J, M, Swaps, C);
  if (S.Became == Lowering::CasLoop && !Natives.empty()) {
    S.Became = Lowering::Mixed;
    for (const Observation *O : Machine) {
      SitePath Path{O->Machine->What.Memory,
                    O->Machine->Is == Kind::Cas ? Lowering::CasLoop : Lowering::Native};
      // On NVIDIA, the generic instruction succeeds on global memory, and the loops serve shared.
      if (!C.T.isAMD())
        Path.Memory = Path.Became == Lowering::Native ? Space::Global : Space::Shared;
      if (!is_contained(S.Paths, Path))
        S.Paths.push_back(Path);
    }
    if (!select(M.Beside, Kind::Store).empty() &&
        (!C.T.isAMD()
             ? any_of(select(M.Beside, Kind::Store), [](auto *O) { return O->FromPtx->isAtomic(); })
             : !S.Where.empty()))
      S.Paths.push_back({Space::Private, Lowering::NonAtomic});
  }
  for (const Observation *O : Natives)
    if (O->Machine->What.Operation == Op::Unknown)
      decide(S, Lowering::Unknown,
             "'" + O->Machine->mnemonic() + "' is an atomic that atomcheck is not familiar with");
  return (*max_element(
              Machine,
              [](auto *A, auto *B) { return A->Machine->What.Reach < B->Machine->What.Reach; }))
      ->Machine;
}

/// The CAS itself nearly always lies in a header, and so may a jump that takes its line from it.
/// The branches that decide tell who wrote the loop.
bool isInHeader(const CasShape &Loop, const Function &Code) {
  bool InHeader = false;
  for (const Inst &I : ArrayRef(Code.Code).slice(Loop.First, Loop.Last - Loop.First + 1)) {
    Frames Where = I.Is == Kind::Branch ? Code.Locate(I) : Frames();
    if (any_of(Where, [](const Frame &F) { return F.inWrapperHeader(); }))
      InHeader = true;
    else if (I.Conditional && !Where.empty() && Where.front().Line)
      return false;
  }
  return InHeader;
}

} // namespace

Judged judge(const Match &M, const Observed &Seen, const Context &C) {
  Judged J{{M.Asked}, M.Asked};
  Site &S = J.S;
  S.Where = M.Asked.Where;
  S.Memory = spaceOf(M);
  if (S.Operation == Op::Cas)
    J.Asked.Allowed = C.Defaults;
  // An intrinsic's name leaves out much of what its instruction says.
  if (!M.Asked.Callee.empty() && !M.Main.empty()) {
    const Atomic &Got = M.Main.front()->earliest().What;
    if (S.Operation == Op::Unknown || S.Operation == Got.Operation)
      std::tie(S.Operation, S.Ty) = std::tie(Got.Operation, Got.Ty);
    if (M.Main.front()->FromPtx)
      std::tie(S.Reach, S.Order) = std::tie(Got.Reach, Got.Order);
  }

  if (!Seen.Machine) {
    bool Loops =
        any_of(M.Main, [](const Observation *O) { return O->PtxShape.Is == CasRole::Retry; });
    decide(S, Lowering::Unknown,
           C.NoMachineCode + "; the PTX has " + (Loops ? "a CAS loop" : "no CAS loop"));
    return J;
  }
  const Inst *Access = nullptr;
  if (Observations Machine = select(M.Main, [](const Inst &I) { return I.isAtomic(); });
      !Machine.empty())
    Access = judgeAtomics(J, M, Machine, C);
  else if (isReadModifyWrite(S.Operation))
    judgeVanished(S, M, Seen);
  else
    Access = judgeAccess(S, M, Seen);

  if (Access || S.Operation == Op::Fence) {
    J.Order = {Access ? Access->What.Reach : Scope::Unknown};
    for (const Observation *O : select(M.Beside, Kind::Fence)) {
      if (!Access || O->Machine->Address < Access->Address)
        J.Order->Before.push_back(O->Machine->What);
      if (!Access || O->Machine->Address > Access->Address)
        J.Order->After.push_back(O->Machine->What);
    }
    readMemoryOrder(S, C.T, J.Order);
  }
  if (const Function *Code = Seen.PtxCode ? Seen.PtxCode : Seen.Machine;
      S.By == Origin::Source && Code->Locate)
    for (const Observation *O : M.Main)
      if (const CasShape &Loop = O->FromPtx ? O->PtxShape : O->Shape; Loop.Is == CasRole::Retry)
        J.LoopInHeader = isInHeader(Loop, *Code);
  if (S.loops())
    explainLoop(J, C.T);
  if (S.Why == Cause::Memory && C.Defaults.has(Permission::NoFineGrained))
    S.Reason += "; the flags rule that out, so an attribute overrides them here, or the optimiser "
                "forgot them as it merged two atomics";
  return J;
}

} // namespace atomcheck
