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
  markLeadsToCas();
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
    }
  }
}

void Flow::markLeadsToCas() {
  LeadsToCas.resize(size());
  std::multimap<unsigned, unsigned> CallsAndReturnsTo;
  SmallVector<unsigned> Work;
  for (unsigned Index = 0; Index < size(); ++Index) {
    Kind K = inst(Index).Kind;
    if (K == Kind::Cas)
      Work.push_back(Index);
    if (K == Kind::Call || K == Kind::Return)
      for (unsigned To : targets(Index))
        CallsAndReturnsTo.emplace(To, Index);
  }
  while (!Work.empty()) {
    unsigned Index = Work.pop_back_val();
    if (LeadsToCas[Index])
      continue;
    LeadsToCas.set(Index);
    append_range(Work, predecessors(Index));
    append_range(Work, make_second_range(make_range(CallsAndReturnsTo.equal_range(Index))));
  }
}

const Effects &Flow::effects(unsigned Index) {
  std::unique_ptr<Effects> &Decoded = Nodes[Index].Decoded;
  if (!Decoded)
    Decoded = std::make_unique<Effects>(inst(Index).Form->effects());
  return *Decoded;
}

Flow::Writers Flow::writers(unsigned Index, Reg R) {
  // A value from further away is simply unknown, which keeps the work linear in the code.
  constexpr unsigned MaxDistance = 300;
  Writers Found;
  ++Searches;
  SmallVector<unsigned, 16> Work;
  auto GoBackFrom = [&](unsigned At) {
    Found.FromCaller |= predecessors(At).empty();
    for (unsigned Before : predecessors(At))
      if (std::exchange(Nodes[Before].Search, Searches) != Searches)
        Work.push_back(Before);
  };
  GoBackFrom(Index);
  for (unsigned Count = 0; !Work.empty(); ++Count) {
    if (Count == MaxDistance)
      return {.TooFar = true};
    unsigned At = Work.pop_back_val();
    bool IsCall = inst(At).Kind == Kind::Call, Writes = IsCall || effects(At).writes(R);
    if (Writes)
      Found.Instructions.push_back(At);
    if (!Writes || IsCall || inst(At).Conditional)
      GoBackFrom(At);
  }
  sort(Found.Instructions);
  return Found;
}

} // namespace atomcheck
