// Nearly every CAS lies under some backward branch, so data flow decides. A retry keeps its
// address, expects a value freshly read from there, and branches on the outcome.
#include "Analysis/Classifier.h"

#include "Analysis/Flow.h"

using namespace llvm;

namespace atomcheck {
namespace {

/// The questions that one CAS asks of one loop around it.
class LoopQuery {
public:
  LoopQuery(Flow &Graph, unsigned Cas, const Body &Loop)
      : Graph(Graph), Cas(Cas), Loop(Loop), Own(Graph.effects(Cas).front()) {}

  CasRole role() {
    if (varies(Cas, Own.Address))
      return CasRole::Probe;
    for (Def D : Graph.slice(Cas, Own.Expected, Loop))
      if (readsOwnAddress(D))
        Reads.push_back(D);
    return !Reads.empty() && branchesOnOutcome() ? CasRole::Retry : CasRole::Lock;
  }

  /// Call once `role` has found a retry.
  void recognise(CasShape &Shape) {
    unsigned Tests = 0;
    for (unsigned Index : Loop.set_bits())
      for (const Effect &E : Graph.effects(Index)) {
        bool IsTest = E.Does == Role::CompareEqual || E.Does == Role::CompareOrder;
        if (!IsTest || !dependsOnMemory(Index, E.Uses))
          continue;
        // The outcome itself is tested on the value returned, before anything is made of it.
        bool IsOutcome = E.Does == Role::CompareEqual && E.Through.size() > 1 &&
                         E.Through.front() != E.Through[E.Through.size() / 2] &&
                         all_of(E.Through, [&](Reg R) { return isSeenValue(Index, R); });
        IsOutcome |= E.Does == Role::CompareEqual && !info(E.Ty).isFloat() &&
                     any_of(Graph.writers(Index, E.Uses, Loop), [&](Def D) { return isCas(D); });
        if (IsOutcome) {
          Shape.ComparesFloats |= info(E.Ty).isFloat();
        } else {
          ++Tests;
          // A signed 64-bit comparison has an unsigned lower half.
          if (E.Does == Role::CompareOrder && info(E.Ty).bits() &&
              (Shape.Ty == Type::Unknown || Shape.Ty == Type::U32))
            Shape.Ty = E.Ty;
        }
      }
    Shape.ComparesFloats &= !Tests;

    if (Own.Desired.empty() || !dependsOnMemory(Cas, Own.Desired)) {
      Shape.IsMinOrMax = Shape.Ty != Type::Unknown;
      if (!Tests)
        setOperation(Shape, Op::Xchg, Type::I32);
    } else if (Defs Low = Graph.sources(Cas, Own.Desired.front(), Loop);
               Tests && all_of(Low, [&](Def D) { return isRead(D); })) {
      // A selection between the value seen and a fixed one.
      Shape.IsMinOrMax = Shape.Ty != Type::Unknown;
    } else if (!Tests && Low.size() == 1) {
      recogniseArithmetic(Shape, Low.front());
    }
    Shape.IsMinOrMax &= info(Shape.Ty).bits() == width() || !info(Shape.Ty).isFloat();
  }

private:
  unsigned width() const { return info(Graph.inst({Cas}).What.Ty).bits(); }
  bool isCas(Def D) const { return Graph.inst(D).Is == Kind::Cas; }
  bool isRead(Def D) const { return isCas(D) || is_contained(Reads, D); }

  bool dependsOnMemory(unsigned Index, ArrayRef<Reg> Registers) {
    return any_of(Graph.slice(Index, Registers, Loop), [&](Def D) { return isRead(D); });
  }

  /// Whether the register holds, unchanged, what was read from the address.
  bool isSeenValue(unsigned Index, Reg R) {
    Defs From = Graph.sources(Index, R, Loop);
    return !From.empty() && all_of(From, [&](Def D) { return isRead(D); });
  }

  /// A load from a fixed address does not count: compilers repeat it as the CAS might alias it.
  bool varies(unsigned Index, ArrayRef<Reg> Registers) {
    return any_of(Graph.slice(Index, Registers, Loop), [&](Def D) {
      const Effect &E = Graph.effect(D);
      return Graph.inst(D).isAtomic() ||
             (E.Does != Role::Copy && is_contained(Graph.slice(D.Index, E.Uses, Loop), D));
    });
  }

  /// The registers from which the loop makes an instruction's address.
  Regs addressInputs(unsigned Index) {
    Regs Inputs = Graph.effects(Index).front().Address;
    for (Def D : Graph.slice(Index, Regs(Inputs), Loop))
      append_range(Inputs, Graph.effect(D).Uses);
    return Inputs;
  }

  bool readsOwnAddress(Def D) {
    const Inst &I = Graph.inst(D);
    if (!I.isAtomic() && (I.Is != Kind::Load || I.What.Memory == Space::Private))
      return false;
    Regs Theirs = addressInputs(D.Index), Ours = addressInputs(Cas);
    if (Theirs.empty() && Ours.empty())
      return true;
    // One address can sit in two sets of registers; then the new value must come from the read.
    return any_of(Theirs, [&](Reg R) { return is_contained(Ours, R); }) ||
           (!varies(D.Index, Theirs) && is_contained(Graph.slice(Cas, Own.Desired, Loop), D));
  }

  bool branchesOnOutcome() {
    return any_of(Loop.set_bits(), [&](unsigned Index) {
      const Inst &I = Graph.inst({Index});
      return I.Conditional && (I.Is == Kind::Branch || I.Is == Kind::Exit) &&
             any_of(Graph.slice(Index, Graph.effects(Index).front().Uses, Loop),
                    [&](Def D) { return isCas(D); });
    });
  }

  void setOperation(CasShape &Shape, Op O, Type Ty) {
    const TypeInfo &T = info(Ty);
    if (T.isFloat())
      Shape.Ty = typeOf(T.Kind, T.ElementBits, width() / T.ElementBits);
    else
      Shape.Ty = typeOf(heedsSign(O) ? T.Kind : Element::Signed, width());
    Shape.Operation = Shape.Ty == Type::Unknown ? Op::Unknown : O;
  }

  /// ptxas adds to both halves of the word, and then keeps one of the sums.
  void recogniseHalf(CasShape &Shape, Def Insert) {
    for (Def D : Graph.sources(Insert.Index, Graph.effect(Insert).Through, Loop))
      if (const Effect &E = Graph.effect(D);
          E.Does == Role::Compute && info(E.Ty).Lanes == 2 &&
          count_if(E.Through, [&](Reg R) { return isSeenValue(D.Index, R); }) == 1) {
        Shape.Operation = E.Operation;
        Shape.Ty = typeOf(info(E.Ty).Kind, info(E.Ty).ElementBits);
      }
  }

  /// `Low` makes the first register of the new value.
  void recogniseArithmetic(CasShape &Shape, Def Low) {
    const Effect &E = Graph.effect(Low);
    if (E.Does == Role::Insert)
      return recogniseHalf(Shape, Low);
    if (E.Does != Role::Compute || E.Ty == Type::Unknown)
      return;
    // Exactly one operand is the value seen, and the others do not depend on it.
    size_t Seen = 0;
    for (Reg R : E.Uses)
      if (is_contained(E.Through, R) && isSeenValue(Low.Index, R))
        ++Seen;
      else if (dependsOnMemory(Low.Index, R))
        return;
    if (Seen != std::max(1U, info(E.Ty).bits() / 32))
      return;

    Defs High = Graph.sources(Cas, Own.Desired.back(), Loop);
    if (High.size() != 1)
      return;
    const Effect &Upper = Graph.effect(High.front());
    bool NeedsCarry =
        !info(E.Ty).isFloat() && !is_contained({Op::And, Op::Or, Op::Xor}, E.Operation);
    if (High.front() == Low ||
        (NeedsCarry ? Upper.Does == Role::Carry : Upper.Operation == E.Operation))
      setOperation(Shape, E.Operation, E.Ty);
  }

  Flow &Graph;
  unsigned Cas;
  const Body &Loop;
  const Effect &Own;
  /// What gives the expected value: this CAS or a twin, or a load.
  Defs Reads;
};

CasShape shapeOf(Flow &Graph, unsigned Cas) {
  CasShape Shape;
  for (const Body *Loop : Graph.loopsAround(Cas)) {
    LoopQuery Query(Graph, Cas, *Loop);
    CasRole Found = Query.role();
    if (Found == CasRole::Retry) {
      Shape = {Found, unsigned(Loop->find_first()), unsigned(Loop->find_last())};
      Query.recognise(Shape);
      break;
    }
    if (Shape.Is == CasRole::Lone)
      Shape.Is = Found;
  }
  return Shape;
}

} // namespace

std::map<unsigned, CasShape> classify(const Function &F) {
  std::map<unsigned, CasShape> Shapes;
  if (none_of(F.Code, [](const Inst &I) { return I.Is == Kind::Cas; }))
    return Shapes;
  Flow Graph(F);
  for (auto [Index, I] : enumerate(F.Code))
    if (I.Is == Kind::Cas)
      Shapes[Index] = shapeOf(Graph, Index);

  for (auto &[Index, Shape] : Shapes) {
    if (Shape.Is != CasRole::Retry)
      continue;
    for (Def D : Graph.sources(Index, Graph.effects(Index).front().Expected, Graph.everything()))
      if (auto First = Shapes.find(D.Index);
          First != Shapes.end() && First->second.Is != CasRole::Retry)
        First->second.PeeledFrom = Index;
  }
  return Shapes;
}

} // namespace atomcheck
