#include "Classifier/Flow.h"

#include "llvm/ADT/SetVector.h"

#include <map>

using namespace llvm;

namespace atomcheck {

static bool fallsThrough(const Inst &I) {
  return I.Conditional || !is_contained({Kind::Branch, Kind::Return, Kind::Exit}, I.Kind);
}

Flow::Flow(ArrayRef<Function> Functions) {
  Nodes.reserve(Functions.front().Code.size());
  for (const Function &F : Functions)
    for (const Inst &I : F.Code)
      Nodes.push_back({&I, &F});
  for (unsigned Index = 0; Index < size(); ++Index) {
    findTargets(Index);
    for (unsigned To : successors(Index))
      Nodes[To].Predecessors.push_back(Index);
  }
  linkReturns();
  findCycles();
}

std::optional<unsigned> Flow::next(unsigned Index) const {
  if (Index + 1 < size() && inSameFunction(Index, Index + 1))
    return Index + 1;
  return std::nullopt;
}

void Flow::findTargets(unsigned Index) {
  const Inst &I = inst(Index);
  Indices &Targets = Nodes[Index].Targets;
  if (I.Target != Inst::Nowhere) {
    auto Found = partition_point(Nodes, [&](const Node &N) { return N.Code->Address < I.Target; });
    if (Found != Nodes.end() && Found->Code->Address == I.Target)
      Targets.push_back(Found - Nodes.begin());
  } else if (I.Kind == Kind::Branch) {
    // The table is not read. The cases of a switch follow it, each after a jump.
    constexpr size_t MaxCases = 64;
    for (unsigned At = Index; next(At) && Targets.size() < MaxCases; ++At)
      if (!fallsThrough(inst(At)))
        Targets.push_back(At + 1);
  }
}

Indices Flow::successors(unsigned Index) const {
  Indices All;
  if (fallsThrough(inst(Index)) && next(Index))
    All.push_back(Index + 1);
  if (inst(Index).Kind == Kind::Branch)
    append_range(All, targets(Index));
  return All;
}

void Flow::linkReturns() {
  std::map<unsigned, Indices> PlacesAfterCalls;
  for (unsigned Index = 0; Index < size(); ++Index)
    if (inst(Index).Kind == Kind::Call && !targets(Index).empty() && next(Index))
      PlacesAfterCalls[targets(Index).front()].push_back(Index + 1);
  for (const auto &[Entry, Places] : PlacesAfterCalls) {
    SetVector<unsigned> Body;
    Body.insert(Entry);
    for (size_t Done = 0; Done < Body.size(); ++Done) {
      Body.insert_range(successors(Body[Done]));
      if (inst(Body[Done]).Kind == Kind::Return)
        append_range(Nodes[Body[Done]].Targets, Places);
      if (inst(Body[Done]).Kind == Kind::Cas)
        for (unsigned After : Places)
          CallsAround[Body[Done]].push_back(After - 1);
    }
    Bodies[Entry].assign(Body.begin(), Body.end());
  }
}

// Tarjan's algorithm. It finishes a component after all that it leads to, which also tells whether
// a CAS lies ahead.
void Flow::findCycles() {
  LeadsToCas.resize(size());
  std::vector<unsigned> Number(size()), Lowest(size()), Open;
  struct Visit {
    unsigned Index;
    Indices Next;
  };
  std::vector<Visit> Stack;
  unsigned Count = 0;
  auto Enter = [&](unsigned Index) {
    Number[Index] = Lowest[Index] = ++Count;
    LeadsToCas[Index] = inst(Index).Kind == Kind::Cas;
    Open.push_back(Index);
    Stack.push_back({Index, successors(Index)});
    if (inst(Index).Kind != Kind::Branch)
      append_range(Stack.back().Next, targets(Index));
  };
  for (unsigned Root = 0; Root < size(); ++Root) {
    if (!Number[Root])
      Enter(Root);
    while (!Stack.empty()) {
      unsigned Index = Stack.back().Index;
      if (Indices &Next = Stack.back().Next; !Next.empty()) {
        if (!Number[Next.back()]) {
          Enter(Next.back());
          continue;
        }
        unsigned To = Next.pop_back_val();
        if (!Nodes[To].Cycle)
          Lowest[Index] = std::min(Lowest[Index], Lowest[To]);
        LeadsToCas[Index] = LeadsToCas[Index] || LeadsToCas[To];
        continue;
      }
      Stack.pop_back();
      for (bool IsRoot = Lowest[Index] == Number[Index]; IsRoot && !Nodes[Index].Cycle;
           Open.pop_back()) {
        Nodes[Open.back()].Cycle = Number[Index];
        LeadsToCas[Open.back()] = bool(LeadsToCas[Index]);
      }
    }
  }
}

const Effects &Flow::effects(unsigned Index) {
  std::unique_ptr<Effects> &Decoded = Nodes[Index].Decoded;
  if (!Decoded)
    Decoded = std::make_unique<Effects>(inst(Index).Form->effects());
  return *Decoded;
}

bool Flow::callMayWrite(unsigned Call, Reg R) {
  auto Body = targets(Call).empty() ? Bodies.end() : Bodies.find(targets(Call).front());
  if (Body == Bodies.end())
    return true;
  // A function that calls itself meets the answer "yes" meanwhile.
  std::pair Key(Body->first, R);
  if (auto [Known, IsNew] = MayWrite.try_emplace(Key, true); !IsNew)
    return Known->second;
  bool Writes = any_of(Body->second, [&](unsigned At) {
    return inst(At).Kind == Kind::Call ? callMayWrite(At, R) : effects(At).writes(R);
  });
  return MayWrite[Key] = Writes;
}

Flow::Writers Flow::writers(unsigned Index, Reg R) {
  // A value from further away is simply unknown, which keeps the work linear in the code.
  constexpr unsigned MaxDistance = 300;
  Writers Found;
  ++Searches;
  SmallVector<unsigned, 16> Work;
  auto GoBackFrom = [&](unsigned At) {
    Found.FromCaller |= predecessors(At).empty() || !At || !inSameFunction(At - 1, At);
    for (unsigned Before : predecessors(At))
      if (std::exchange(Nodes[Before].Search, Searches) != Searches)
        Work.push_back(Before);
  };
  GoBackFrom(Index);
  for (unsigned Count = 0; !Work.empty(); ++Count) {
    if (Count == MaxDistance)
      return {.TooFar = true};
    unsigned At = Work.pop_back_val();
    bool IsCall = inst(At).Kind == Kind::Call,
         Writes = IsCall ? callMayWrite(At, R) : effects(At).writes(R);
    if (Writes)
      Found.Instructions.push_back(At);
    if (!Writes || IsCall || inst(At).Conditional)
      GoBackFrom(At);
  }
  sort(Found.Instructions);
  return Found;
}

} // namespace atomcheck
