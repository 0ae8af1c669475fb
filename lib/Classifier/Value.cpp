#include "Classifier/Value.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace atomcheck {

/// A few multiplications, where `hash_combine` took a fifth of the classifier's time.
static uint64_t mix(uint64_t A, uint64_t B) { return hashing::detail::hash_16_bytes(A, B); }

bool Value::contains(const Value *Part) const {
  SmallSetVector<const Value *, 16> Met;
  Met.insert(this);
  for (size_t Done = 0; Done < Met.size() && !Met.contains(Part); ++Done)
    Met.insert_range(Met[Done]->Inputs);
  return Met.contains(Part);
}

const Value *ValuePool::intern(Value New) {
  uint64_t Hash =
      mix(uint64_t(New.Action) << 16 | uint64_t(New.Operation) << 8 | uint64_t(New.Ty), New.Tag);
  for (uint32_t Factor : New.Factors)
    Hash = mix(Hash, Factor);
  for (const Value *Input : New.Inputs) {
    Hash = mix(Hash, Input->Hash);
    New.DependsOn = New.DependsOn | Input->DependsOn;
  }
  // The map keeps the highest keys for itself.
  New.Hash = Hash >> 1;
  const Value *&Known = ByHash[New.Hash];
  if (!Known)
    Known = &All.emplace_back(std::move(New));
  return Known;
}

const Value *ValuePool::symbol(Dependence On, uint64_t Tag, ArrayRef<const Value *> Inputs) {
  return intern(
      {.Tag = mix(uint64_t(On), Tag), .Inputs = {Inputs.begin(), Inputs.end()}, .DependsOn = {On}});
}

const Value *ValuePool::plus(const Value *Base, uint32_t Offset) {
  return Offset ? sum({Base, constant(Offset)}, 1) : Base;
}

const Value *ValuePool::withoutWindow(const Value *Address) {
  // A cast between address spaces keeps a null pointer null.
  if (Address->Action == Action::Select)
    for (auto [Pointer, Null] : {std::pair(1, 2), {2, 1}})
      if (Address->Inputs[Null]->isConstant() &&
          Address->Inputs[0]->contains(Address->Inputs[Pointer]))
        return withoutWindow(Address->Inputs[Pointer]);
  if (Address->Action == Action::Window)
    return constant(0);
  Values Addends = {Address};
  for (auto [Term, Factor] : zip(Address->Inputs, Address->Factors))
    if (Term->Action == Action::Window && (Factor == 1 || Factor == uint32_t(-1)))
      Addends.push_back(sum(Term, -Factor));
  return Addends.size() == 1 ? Address : sum(Addends, 1);
}

const Value *ValuePool::sum(ArrayRef<const Value *> Addends, uint32_t Factor) {
  uint32_t Constant = 0;
  SmallVector<std::pair<const Value *, uint32_t>, 4> Terms;
  auto Add = [&](const Value *Term, uint32_t Times) {
    auto *Known = find_if(Terms, [&](const auto &Other) { return Other.first == Term; });
    (Known == Terms.end() ? Terms.emplace_back(Term, 0) : *Known).second += Times;
  };
  for (const Value *Addend : Addends) {
    if (Addend->Action != Action::Sum) {
      Add(Addend, Factor);
      continue;
    }
    Constant += uint32_t(Addend->Tag) * Factor;
    for (auto [Term, Times] : zip(Addend->Inputs, Addend->Factors))
      Add(Term, Times * Factor);
  }
  erase_if(Terms, [](const auto &Term) { return Term.second == 0; });
  if (!Constant && Terms.size() == 1 && Terms[0].second == 1)
    return Terms[0].first;
  sort(Terms, [](const auto &A, const auto &B) { return A.first->Hash < B.first->Hash; });
  Value New{.Action = Action::Sum, .Tag = Constant};
  append_range(New.Inputs, make_first_range(Terms));
  append_range(New.Factors, make_second_range(Terms));
  return intern(std::move(New));
}

const Value *ValuePool::logic(enum Action A, const Value *Left, const Value *Right) {
  if (Left->isConstant() || (!Right->isConstant() && Right->Hash < Left->Hash))
    std::swap(Left, Right);
  if (Left->isConstant())
    return constant(A == Action::And  ? Left->Tag & Right->Tag
                    : A == Action::Or ? Left->Tag | Right->Tag
                                      : Left->Tag ^ Right->Tag);
  if (Left == Right)
    return A == Action::Xor ? constant(0) : Left;
  if (Right->isConstant() && Right->Tag == 0)
    return A == Action::And ? Right : Left;
  if (Right->isConstant() && Right->Tag == True && A != Action::Xor)
    return A == Action::And ? Left : Right;
  if (A == Action::Xor && Left->Action == A && Left->Inputs[1] == Right)
    return Left->Inputs[0];
  return intern({.Action = A,
                 .Inputs = {Left, Right},
                 .IsCondition = Left->IsCondition || Right->IsCondition});
}

const Value *ValuePool::equal(const Value *Left, const Value *Right, bool AsFloats) {
  if (Left->isConstant() || (!Right->isConstant() && Right->Hash < Left->Hash))
    std::swap(Left, Right);
  if (!AsFloats && (Left == Right || Left->isConstant()))
    return constant(Left == Right ? True : 0);
  if (Left->IsCondition && Right == constant(0))
    return logic(Action::Xor, Left, constant(True));
  return intern({.Action = Action::Equal,
                 .Ty = AsFloats ? Type::F32 : Type::I32,
                 .Inputs = {Left, Right},
                 .IsCondition = true});
}

const Value *ValuePool::apply(const Step &S, ArrayRef<const Value *> In) {
  switch (S.Action) {
  case Action::Sum:
    return sum(In, 1);
  case Action::Product:
    if (In[0]->isConstant() || In[1]->isConstant())
      return In[0]->isConstant() ? sum(In[1], In[0]->Tag) : sum(In[0], In[1]->Tag);
    break;
  case Action::And:
  case Action::Or:
  case Action::Xor:
    return logic(S.Action, In[0], In[1]);
  case Action::Equal:
    return equal(In[0], In[1], info(S.Ty).isFloat());
  case Action::Select:
    if (In[0]->isConstant() || In[1] == In[2])
      return In[0]->Tag ? In[1] : In[2];
    break;
  case Action::ReadLane: {
    const Value *Vector = In[0];
    while (Vector->Action == Action::WriteLane && Vector->Tag != S.Tag)
      Vector = Vector->Inputs[0];
    if (Vector->Action == Action::WriteLane)
      return Vector->Inputs[1];
    return intern({.Action = S.Action, .Tag = S.Tag, .Inputs = {Vector}});
  }
  default:
    break;
  }
  return intern({S.Action,
                 S.Operation,
                 S.Ty,
                 S.Tag,
                 {In.begin(), In.end()},
                 {},
                 {},
                 S.Action == Action::Less});
}

uint64_t formOf(ArrayRef<const Value *> Parts, ArrayRef<const Value *> Variables) {
  DenseMap<const Value *, uint64_t> Forms;
  for (auto [Index, Variable] : enumerate(Variables))
    if (!Variable->isConstant())
      Forms[Variable] = Index;
  // Inputs come before what is made of them, so a value may have to wait for its own.
  Values Work(Parts);
  while (!Work.empty()) {
    const Value *V = Work.back();
    size_t Before = Work.size();
    if (!Forms.contains(V))
      copy_if(V->Inputs, std::back_inserter(Work), [&](auto *In) { return !Forms.contains(In); });
    if (Work.size() > Before)
      continue;
    Work.pop_back();
    // The order of the inputs follows their hashes, so it must not count.
    uint64_t Form = hash_combine(V->Action, V->Operation, V->Tag);
    for (auto [Index, Input] : enumerate(V->Inputs))
      Form += mix(Forms.lookup(Input), V->Factors.empty() ? 0 : V->Factors[Index]);
    Forms.try_emplace(V, Form);
  }
  uint64_t Whole = 0;
  for (const Value *Part : Parts)
    Whole = mix(Whole, Forms[Part]);
  return Whole;
}

} // namespace atomcheck
