#include "Classifier/SharedPath.h"

#include "Classifier/Walker.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace atomcheck {
namespace {

/// What the upper half of an address is made of.
enum class Base : uint8_t {
  /// A number that is added to an address.
  Offset,
  Parameter,
  /// Anything else, such as a pointer from memory or the window of shared memory.
  Unknown,
  /// A register met again round a loop, which is whatever it was on the way in.
  Same,
};

class BaseFinder {
public:
  explicit BaseFinder(Flow &Graph) : Graph(Graph) {}

  Base of(unsigned Index, Operand O) {
    constexpr size_t MaxWork = 200;
    if (O.isConstant())
      return Base::Offset;
    if (++Work > MaxWork)
      return Base::Unknown;
    if (O.Source == Operand::From::Register)
      return ofRegister(Index, O.Value);

    const Step &S = Graph.effects(Index).Steps[O.Value];
    switch (S.Action) {
    case Action::Parameter:
      return Base::Parameter;
    case Action::Offset:
      return Base::Offset;
    case Action::Select:
      return either(of(Index, S.Inputs[1]), of(Index, S.Inputs[2]));
    case Action::Product:
      // `IMAD.MOV` and `IMAD.X` multiply by one to move and to add.
      return S.Inputs[1] == Operand::constant(1) ? of(Index, S.Inputs[0]) : Base::Offset;
    case Action::Sum: {
      Set<Base> Parts;
      for (Operand Addend : S.Inputs)
        Parts.insert(of(Index, Addend));
      for (Base Strongest : {Base::Unknown, Base::Same, Base::Parameter})
        if (Parts.has(Strongest))
          return Strongest;
      return Base::Offset;
    }
    default:
      return Base::Unknown;
    }
  }

private:
  static Base either(Base A, Base B) {
    return A == Base::Same ? B : B == Base::Same || A == B ? A : Base::Unknown;
  }

  Base ofRegister(unsigned Index, Reg R) {
    Flow::Writers From = Graph.writers(Index, R);
    Base Found = From.FromCaller || From.TooFar ? Base::Unknown : Base::Same;
    for (unsigned Writer : From.Instructions) {
      if (!Open.insert({Writer, R}).second)
        continue;
      const Effects &E = Graph.effects(Writer);
      const auto *Write = find_if(E.Writes, [&](const auto &W) { return W.first == R; });
      Found = either(Found, Write == E.Writes.end() ? Base::Unknown : of(Writer, Write->second));
      Open.erase({Writer, R});
    }
    return Found;
  }

  Flow &Graph;
  DenseSet<std::pair<unsigned, Reg>> Open;
  size_t Work = 0;
};

/// The one instruction of that kind that every way to `Start` comes through last, with no other
/// atomic in between.
std::optional<unsigned> soleBefore(const Flow &Graph, unsigned Start, Kind Wanted) {
  constexpr size_t MaxDistance = 64;
  std::optional<unsigned> Found;
  SmallSetVector<unsigned, 16> Met;
  Met.insert(Start);
  for (size_t Done = 0; Done < Met.size(); ++Done) {
    unsigned At = Met[Done];
    if (At != Start && Graph.inst(At).Kind == Wanted && !Found) {
      Found = At;
      continue;
    }
    if ((At != Start && Graph.inst(At).isAtomic()) || Graph.predecessors(At).empty() ||
        Done == MaxDistance)
      return std::nullopt;
    Met.insert_range(Graph.predecessors(At));
  }
  return Found;
}

} // namespace

std::optional<unsigned> nativeThatAlwaysServes(Flow &Graph, ValuePool &Pool, unsigned Cas) {
  std::optional<unsigned> Test = soleBefore(Graph, Cas, Kind::SpaceTest);
  std::optional<unsigned> Native = Test ? soleBefore(Graph, *Test, Kind::Rmw) : std::nullopt;
  if (!Native || Graph.inst(*Native).Access.Memory != Space::Generic)
    return std::nullopt;
  // The loop must be for the same pointer, which it may cut down to an address in shared memory.
  Walker Traces(Graph, Pool, Cas);
  const Value *Pointer = Traces.addressAt(*Test), *Own = Traces.addressAt(Cas);
  if (!Own->contains(Pointer) &&
      (Pointer->Action != Action::Sum ||
       !all_of(Pointer->Inputs, [&](auto *V) { return Own->contains(V); })))
    return std::nullopt;
  std::optional<Operand> High = Graph.effects(*Native).AddressHigh;
  return High && BaseFinder(Graph).of(*Native, *High) == Base::Parameter ? Native : std::nullopt;
}

} // namespace atomcheck
