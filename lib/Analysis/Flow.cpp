#include "Analysis/Flow.h"

#include "llvm/ADT/DenseSet.h"

#include <map>

using namespace llvm;

namespace atomcheck {

using Edges = ArrayRef<SmallVector<unsigned, 2>>;

/// What can be reached from `Start` without going beyond `Stop`.
static BitVector reach(Edges Graph, unsigned Start, unsigned Stop) {
  BitVector Seen(Graph.size());
  SmallVector<unsigned> Work = {Start};
  Seen.set(Start);
  while (!Work.empty()) {
    unsigned Node = Work.pop_back_val();
    if (Node == Stop)
      continue;
    for (unsigned Next : Graph[Node])
      if (!Seen.test(Next)) {
        Seen.set(Next);
        Work.push_back(Next);
      }
  }
  return Seen;
}

Flow::Flow(const Function &F)
    : F(F), Preds(F.Code.size()), Everything(F.Code.size(), true), Decoded(F.Code.size()) {
  std::vector<SmallVector<unsigned, 2>> Succs(F.Code.size());
  for (auto [Index, I] : enumerate(F.Code)) {
    auto Link = [&, From = Index](size_t To) {
      if (To < F.Code.size()) {
        Succs[From].push_back(To);
        Preds[To].push_back(From);
      }
    };
    if (I.Conditional || (I.Is != Kind::Branch && I.Is != Kind::Exit))
      Link(Index + 1);
    if (I.Is == Kind::Branch && I.Target != Inst::Nowhere)
      Link(partition_point(F.Code, [&](const Inst &J) { return J.Address < I.Target; }) -
           F.Code.begin());
  }
  findLoops(Succs);
}

void Flow::findLoops(Edges Succs) {
  // A depth-first search from the entry, then from whatever only calls and indirect branches reach.
  std::map<unsigned, SmallVector<unsigned, 2>> Latches;
  BitVector Seen(Succs.size()), OnPath(Succs.size());
  std::vector<std::pair<unsigned, unsigned>> Path;
  auto Enter = [&](unsigned Node) {
    Seen.set(Node);
    OnPath.set(Node);
    Path.emplace_back(Node, 0);
  };
  for (unsigned Root = 0; Root < Succs.size(); ++Root) {
    if (!Seen.test(Root))
      Enter(Root);
    while (!Path.empty()) {
      auto &[Node, Edge] = Path.back();
      if (Edge == Succs[Node].size()) {
        OnPath.reset(Node);
        Path.pop_back();
      } else if (unsigned Next = Succs[Node][Edge++]; OnPath.test(Next)) {
        Latches[Next].push_back(Node);
      } else if (!Seen.test(Next)) {
        Enter(Next);
      }
    }
  }

  // A retry and the loop around it can share a header, so each back edge is a loop of its own.
  for (const auto &[Header, Ends] : Latches) {
    Body Union(Succs.size());
    for (unsigned Latch : Ends) {
      Body Loop = reach(Preds, Latch, Header);
      // A loop with a second way in lets the search escape to the function's entry.
      if (Header && Loop.test(0))
        Loop &= reach(Succs, Header, Succs.size());
      Union |= Loop;
      Loops.push_back(std::move(Loop));
    }
    if (Ends.size() > 1)
      Loops.push_back(std::move(Union));
  }
}

std::vector<const Body *> Flow::loopsAround(unsigned Index) const {
  std::vector<const Body *> Around;
  for (const Body &Loop : Loops)
    if (Loop.test(Index))
      Around.push_back(&Loop);
  stable_sort(Around, [](const Body *A, const Body *B) { return A->count() < B->count(); });
  return Around;
}

const Effects &Flow::effects(unsigned Index) {
  if (Decoded[Index].empty())
    Decoded[Index] = F.EffectsOf(F.Code[Index]);
  return Decoded[Index];
}

Defs Flow::writers(unsigned Index, ArrayRef<Reg> Registers, const Body &Within) {
  Defs All;
  for (Reg R : Registers) {
    auto [Entry, IsNew] = KnownWriters.try_emplace({Index, R, &Within});
    Defs &Found = Entry->second;
    SmallVector<unsigned> Work(IsNew ? ArrayRef(Preds[Index]) : ArrayRef<unsigned>());
    BitVector Seen(IsNew ? Preds.size() : 0);
    while (!Work.empty()) {
      unsigned Node = Work.pop_back_val();
      if (!Within.test(Node) || Seen.test(Node))
        continue;
      Seen.set(Node);
      bool Writes = false;
      for (auto [Part, E] : enumerate(effects(Node)))
        if (is_contained(E.Defs, R)) {
          Found.push_back({Node, unsigned(Part)});
          Writes = true;
        }
      if (!Writes || F.Code[Node].Conditional)
        append_range(Work, Preds[Node]);
    }
    for (Def D : Found)
      if (!is_contained(All, D))
        All.push_back(D);
  }
  return All;
}

Defs Flow::closure(unsigned Index, ArrayRef<Reg> Registers, const Body &Within,
                   function_ref<ArrayRef<Reg>(const Effect &)> Next) {
  Defs Found;
  DenseSet<std::pair<unsigned, unsigned>> Seen;
  auto Visit = [&](unsigned At, ArrayRef<Reg> Which) {
    for (Def D : writers(At, Which, Within))
      if (Seen.insert({D.Index, D.Part}).second)
        Found.push_back(D);
  };
  Visit(Index, Registers);
  for (size_t I = 0; I < Found.size(); ++I)
    Visit(Found[I].Index, Next(effect(Found[I])));
  return Found;
}

Defs Flow::sources(unsigned Index, ArrayRef<Reg> Registers, const Body &Within) {
  Defs Found = closure(Index, Registers, Within, [](const Effect &E) {
    return E.Does == Role::Copy ? ArrayRef(E.Through) : ArrayRef<Reg>();
  });
  erase_if(Found, [&](Def D) { return effect(D).Does == Role::Copy; });
  return Found;
}

Defs Flow::slice(unsigned Index, ArrayRef<Reg> Registers, const Body &Within) {
  return closure(Index, Registers, Within, [](const Effect &E) { return ArrayRef(E.Uses); });
}

} // namespace atomcheck
