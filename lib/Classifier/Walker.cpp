#include "Classifier/Walker.h"

#include "llvm/ADT/Hashing.h"

using namespace llvm;

namespace atomcheck {
namespace {

bool isLogic(const Value *V) {
  return V->Action == Action::And || V->Action == Action::Or || V->Action == Action::Xor;
}

/// Works out a condition from a path's facts.
class Truth {
public:
  explicit Truth(Path &P) : P(P) {}

  /// None if that takes another assumption; `Open` is then the first that would help.
  std::optional<bool> of(const Value *V) {
    if (V->isConstant())
      return V->Tag != 0;
    if (auto Fact = P.Facts.find(V); Fact != P.Facts.end()) {
      if (V->isSeen())
        P.Current.Tests.insert(*Fact);
      return Fact->second;
    }
    if (!isLogic(V)) {
      Open = Open ? Open : V;
      return std::nullopt;
    }
    // Masks share their parts, so without this the work would double with each level.
    if (auto Done = Known.find(V); Done != Known.end())
      return Done->second;
    std::optional<bool> Result = ofLogic(V);
    return Known[V] = Result;
  }

  const Value *Open = nullptr;

private:
  std::optional<bool> ofLogic(const Value *V) {
    const Value *OpenBefore = Open;
    std::optional<bool> Left = of(V->Inputs[0]), Right = of(V->Inputs[1]);
    bool Decisive = V->Action == Action::Or;
    if (V->Action != Action::Xor && (Left == Decisive || Right == Decisive)) {
      Open = OpenBefore;
      return Decisive;
    }
    if (!Left || !Right)
      return std::nullopt;
    return V->Action == Action::Xor ? *Left != *Right : !Decisive;
  }

  Path &P;
  SmallDenseMap<const Value *, std::optional<bool>> Known;
};

/// Records as much of a known condition as follows without a choice.
void assume(Path &P, const Value *V, bool Holds, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 8;
  if (V->isConstant() || Depth == MaxDepth)
    return;
  if (!isLogic(V))
    P.Facts[V] = Holds;
  else if (V->Action == Action::Xor && V->Inputs[1]->isConstant())
    assume(P, V->Inputs[0], !Holds, Depth + 1);
  else if (V->Action == (Holds ? Action::And : Action::Or))
    for (const Value *Input : V->Inputs)
      assume(P, Input, Holds, Depth + 1);
}

} // namespace

/// Gives the operands of one instruction their values.
class Walker::Evaluator {
public:
  /// On a path, at its next instruction.
  Evaluator(Walker &W, Path &P) : Evaluator(W, P.Next, 0) { OnPath = &P; }
  /// On no path: registers are traced back from that instruction.
  Evaluator(Walker &W, unsigned Index, unsigned Depth)
      : E(W.Graph.effects(Index)), W(W), Index(Index), Depth(Depth), Results(E.Steps.size()) {}

  const Value *operator()(Operand O) {
    if (O.isConstant())
      return W.Pool.constant(O.Value);
    if (O.Source == Operand::From::Register) {
      const Value *Written = OnPath ? OnPath->Registers.lookup(O.Value) : nullptr;
      return Written ? Written : W.trace(OnPath ? W.Start : Index, O.Value, Depth);
    }
    if (!Results[O.Value]) {
      const Step &S = E.Steps[O.Value];
      Values Inputs = (*this)(S.Inputs);
      if (S.Action == Action::Select && OnPath)
        settle(Inputs[0]);
      Results[O.Value] = W.Pool.apply(S, Inputs);
    }
    return Results[O.Value];
  }

  Values operator()(ArrayRef<Operand> Some) {
    return Values(map_range(Some, [&](Operand O) { return (*this)(O); }));
  }

  const Value *address() { return W.Pool.withoutWindow((*this)(E.Address)); }

  const Effects &E;
  /// A condition that must be assumed before the values mean anything.
  const Value *Open = nullptr;

private:
  /// A choice by the value seen is worth a fork. Any other may stay open.
  void settle(const Value *&Condition) {
    Truth Asked(*OnPath);
    if (std::optional<bool> Holds = Asked.of(Condition))
      Condition = W.Pool.constant(*Holds ? True : 0);
    else if (Condition->IsCondition && Condition->isSeen() && !Open)
      Open = Asked.Open;
  }

  Walker &W;
  Path *OnPath = nullptr;
  unsigned Index, Depth;
  SmallVector<const Value *, 8> Results;
};

const Value *Walker::trace(unsigned Index, Reg R, unsigned Depth) {
  if (const Value *Known = Traced.lookup({Index, R}))
    return Known;
  constexpr unsigned MaxDepth = 12;
  Flow::Writers From = Graph.writers(Index, R);
  // Wherever the same instructions may have written it, the register holds the same unknown.
  const Value *Found =
      Pool.symbol(Dependence::Unknown, hash_combine(R, hash_combine_range(From.Instructions)));
  if (From.Instructions.size() == 1 && !From.FromCaller && Depth < MaxDepth) {
    unsigned Writer = From.Instructions.front();
    // Code that nothing enters can make a register its own input.
    Traced[{Index, R}] = Found;
    Evaluator In(*this, Writer, Depth + 1);
    for (auto [Written, Operand] : In.E.Writes)
      if (Written == R)
        Found = In(Operand);
    if (const Reg *Part = find(In.E.Results, R);
        Part != In.E.Results.end() && Graph.inst(Writer).Kind == Kind::Load)
      Found = Pool.symbol(Dependence::Memory, 0,
                          Pool.plus(In.address(), 4 * (Part - In.E.Results.begin())));
  }
  return Traced[{Index, R}] = Found;
}

const Value *Walker::addressAt(unsigned Index) {
  Evaluator In(*this, Index, 0);
  return In.address();
}

Path Walker::firstPath() {
  Path P;
  P.Next = Start;
  Evaluator In(*this, P);
  if (std::optional<Operand> Guard = In.E.Guard) {
    assume(P, In(*Guard), true);
    if (Guard->Source == Operand::From::Register)
      P.Registers[Guard->Value] = Pool.constant(True);
  }
  return P;
}

Attempt Walker::operandsOf(Path &P) {
  Evaluator In(*this, P);
  return {P.Next, In.address(), In(In.E.Expected), In(In.E.Data)};
}

void Walker::attempt(Path &P, bool Succeeds, unsigned Variant) {
  P.BeforeAttempt = nullptr;
  P.BeforeAttempt = std::make_shared<Path>(P);
  unsigned Number = P.Current.Number + 1;
  P.Current = {.From = operandsOf(P),
               .Number = Number,
               .ReloadTag = hash_combine(Number, Variant),
               .First = P.Next,
               .Last = P.Next};
  const Effects &E = Graph.effects(P.Next);
  for (auto [Part, R] : enumerate(E.Results)) {
    const Value *Old = Pool.symbol(Dependence::Outcome, hash_combine(Number, Succeeds, Part));
    if (Part < P.Current.From.Expected.size())
      for (bool AsFloats : {false, true})
        assume(P, Pool.equal(Old, P.Current.From.Expected[Part], AsFloats), Succeeds);
    P.Registers[R] = P.Current.Seen.emplace_back(Old);
  }
  for (Reg R : make_first_range(E.Writes))
    P.Registers[R] = Pool.symbol(Dependence::Unknown, hash_combine(R, Number));
  // A CAS at the very end of a function leads nowhere.
  P.Next = Graph.next(P.Next).value_or(Graph.size());
}

void Walker::access(Path &P, Evaluator &In) {
  const Inst &I = Graph.inst(P.Next);
  const Value *Address = In.address();
  Space Memory = I.Access.Memory;
  Round &R = P.Current;
  if (I.Kind == Kind::Store)
    for (auto [Part, Stored] : enumerate(In(In.E.Data))) {
      P.Memory[Pool.plus(Address, 4 * Part)] = {Stored, Memory};
      R.StoredSeenValue |= Stored->isSeen();
    }
  for (auto [Part, Result] : enumerate(In.E.Results)) {
    const Value *Word = Pool.plus(Address, 4 * Part), *Read = nullptr;
    for (unsigned Own = 0; Own < R.From.Expected.size() && Memory != Space::Private; ++Own)
      if (Word == Pool.plus(R.From.Address, 4 * Own))
        Read = R.Seen.emplace_back(Pool.symbol(Dependence::Reload, hash_combine(R.ReloadTag, Own)));
    R.Waited |= Read && any_of(R.Tests, [](const auto &Test) {
                  return Test.second && Test.first->Action == Action::Equal &&
                         Test.first->Inputs[1]->isConstant();
                });
    if (!Read && I.isAtomic())
      Read = Pool.symbol(Dependence::Unknown, hash_combine(P.Next, R.Number, Part), Word);
    if (auto [Stored, Home] = P.Memory.lookup(Word);
        !Read && (Home == Memory || Home == Space::Generic || Memory == Space::Generic))
      Read = Stored;
    if (!Read)
      Read = R.Loads.emplace_back(Pool.symbol(Dependence::Memory, 0, Word));
    P.Registers[Result] = Read;
  }
}

Walker::Outcome Walker::run(Path &P) {
  const Inst &I = Graph.inst(P.Next);
  Evaluator In(*this, P);
  Outcome Ran;
  if (std::optional<Operand> Guard = In.E.Guard) {
    const Value *Condition = In(*Guard);
    Truth Asked(P);
    std::optional<bool> Holds = Asked.of(Condition);
    if (!Holds)
      return {Asked.Open};
    Ran = {.IsTaken = *Holds, .IsCertain = Condition->isConstant()};
    // This keeps the masks that are made from EXEC short.
    if (Guard->Source == Operand::From::Register)
      P.Registers[Guard->Value] = Pool.constant(*Holds ? True : 0);
  }
  if (!Ran.IsTaken || I.Kind == Kind::Cas ||
      (I.Kind == Kind::Call && !Graph.targets(P.Next).empty()))
    return Ran;

  Values Written(map_range(make_second_range(In.E.Writes), [&](Operand O) { return In(O); }));
  if (In.Open)
    return {In.Open};
  if (I.Access.Memory != Space::Unknown)
    access(P, In);
  for (auto [R, New] : zip(make_first_range(In.E.Writes), Written))
    P.Registers[R] = New;
  return Ran;
}

Indices Walker::successors(Path &P, Outcome Ran) {
  const Inst &I = Graph.inst(P.Next);
  Indices Following = {Graph.next(P.Next).value_or(Graph.size())}, Targets(Graph.targets(P.Next));
  if (I.Kind == Kind::Branch && I.Conditional) {
    // A loop on the way that has a fixed count, such as a delay, is left early. Any other has a
    // fork that leaves it.
    constexpr unsigned Patience = 2;
    unsigned Times = ++P.Current.Branches[{P.Next, P.ReturnTo.empty() ? 0 : P.ReturnTo.back()}];
    if (Times > 2 * Patience)
      return {};
    if (Times > Patience && Ran.IsCertain && I.Target <= I.Address)
      return Following;
  }
  if (!Ran.IsTaken)
    return Following;
  constexpr size_t MaxCallDepth = 16;
  switch (I.Kind) {
  case Kind::Branch:
    return Targets;
  case Kind::Call:
    if (Targets.empty() || P.ReturnTo.size() == MaxCallDepth)
      return Following;
    P.ReturnTo.push_back(Following.front());
    return Targets;
  case Kind::Return:
    return P.ReturnTo.empty() ? Targets : Indices{P.ReturnTo.pop_back_val()};
  case Kind::Exit:
    return {Graph.size()};
  default:
    return Following;
  }
}

Walker::End Walker::walk(Path From, function_ref<Next(const Path &)> OnStep,
                         function_ref<Next(const Path &, const Attempt &)> OnCas) {
  // Paths that meet again mostly agree on what matters here, so a few of them stand for all.
  constexpr unsigned MaxForksAtOnePlace = 24, MaxSteps = 400'000;
  DenseMap<std::tuple<unsigned, unsigned, unsigned>, unsigned> Forks;
  // The paths with the fewest assumptions come first.
  std::deque<Path> Waiting;
  Waiting.push_back(std::move(From));
  auto Fork = [&](const Path &P) -> Path * {
    unsigned Caller = P.ReturnTo.empty() ? 0 : P.ReturnTo.back();
    return ++Forks[{P.Next, P.Current.Number, Caller}] > MaxForksAtOnePlace
               ? nullptr
               : &Waiting.emplace_back(P);
  };

  End Result = End::AllPathsTried;
  for (unsigned Steps = 0; !Waiting.empty(); ++Steps) {
    if (Steps == MaxSteps)
      return End::SomePathsTried;
    Path &P = Waiting.front();
    if (Next Then = OnStep(P); Then != Next::PassThrough || P.Next == Graph.size()) {
      if (Then == Next::Finish)
        return End::Finished;
      Waiting.pop_front();
      continue;
    }

    Outcome Ran = run(P);
    if (const Value *Open = Ran.Open) {
      if (Path *Other = Fork(P)) {
        Other->Facts[Open] = false;
        P.Facts[Open] = true;
        Waiting.push_back(std::move(P));
      } else {
        Result = End::SomePathsTried;
      }
      Waiting.pop_front();
      continue;
    }
    if (Round &R = P.Current; Graph.inSameFunction(P.Next, R.From.Index))
      std::tie(R.First, R.Last) = std::pair(std::min(R.First, P.Next), std::max(R.Last, P.Next));

    if (Ran.IsTaken && Graph.inst(P.Next).Kind == Kind::Cas) {
      Next Then = OnCas(P, operandsOf(P));
      if (Then == Next::Finish)
        return End::Finished;
      if (Then == Next::PassThrough) {
        Evaluator In(*this, P);
        access(P, In);
        P.Current.PassedCas = true;
      } else {
        Then == Next::FailAgain ? attempt(P, /*Succeeds=*/false) : Waiting.pop_front();
        continue;
      }
    }

    Indices Following = successors(P, Ran);
    if (Following.empty()) {
      Waiting.pop_front();
      continue;
    }
    for (unsigned To : drop_begin(Following))
      Waiting.emplace_back(P).Next = To;
    P.Next = Following.front();
  }
  return Result;
}

} // namespace atomcheck
