// Chooses the values, offsets, neighbours and numbers of threads of each trial.
#include "Runtime/Oracle/Trials.h"

#include "Runtime/Oracle/Launch.h"
#include "llvm/Support/MathExtras.h"

#include <random>

using namespace llvm;

namespace atomcheck::runtime {
namespace {

/// The values of one component. The first `Plain` are ordinary. Sums of the first `Exact` are the
/// same however they are grouped, which matters where a wave adds its operands up first.
struct Palette {
  static constexpr unsigned Plain = 4;
  std::vector<Bits> Values;
  unsigned Exact = 0;

  Palette(Op O, Shape S) {
    Bits Sign = S.signBit(), All = ones(S.Width), Half = ones(S.Width / 2);
    if (S.Width == 1) {
      Values = {0, 1, 1, 0};
    } else if (!S.isFloat()) {
      Values = {5,       3,    9,        1,    0,        2,        All,
                All - 2, Sign, Sign - 1, Half, Half + 1, Sign + 1, All / 0xff * 0x5a};
    } else {
      Bits Inf = S.infinity(), Unit = Bits(1) << S.fractionBits(), NaN = Inf | Unit / 2;
      for (double Number : {5.0, 3.0, 9.0, 1.5, -1.0, -5.0, 0.0, -0.0})
        Values.push_back(S.fromDouble(Number));
      Values.insert(Values.end(), {Inf, Sign | Inf, NaN, Sign | NaN | 5});
      Exact = Values.size();
      Values.insert(Values.end(), {1, Sign | (Unit - 1), Unit, Inf - 1, S.fromDouble(0.1),
                                   S.fromDouble(1) + 1, S.fromDouble(0.5 / double(Unit))});
      // Standards and GPUs differ on arithmetic with a signalling NaN, but not on moving one.
      if (isMove(O))
        Values.push_back(Inf | 1);
    }
    Exact = Exact ? Exact : Values.size();
  }
};

class Generator {
public:
  Generator(const Subject &S, uint64_t Seed)
      : S(S), Ty(S.Ty), P(S.Operation, Ty.component()), Count(P.Values.size()), Random(Seed),
        Slots(std::max(2U, 8 / Ty.bytes())) {}

  std::vector<Trial> run() {
    alone();
    if (S.Scope != Scope::Thread && S.Memory != Space::Private) {
      together();
      crowds();
    }
    size_t Made = Trials.size();
    if (S.Memory == Space::Generic)
      for (size_t I = 0; I < Made; ++I)
        if (Trials[I].Calls.size() <= BlockThreads)
          Trials.push_back(Trial(Trials[I]));
    for (Trial &T : drop_begin(Trials, S.Memory == Space::Shared ? 0 : Made))
      T.InShared = true;
    return std::move(Trials);
  }

private:
  enum Fill : uint8_t { Zeros, Pattern, SignBits, AllOnes };

  Bits compose(function_ref<Bits(unsigned)> Lane) const {
    Bits Value = 0;
    for (unsigned I = 0; I < Ty.Lanes; ++I)
      Value |= Ty.inLane(Lane(I), I);
    return Value;
  }
  /// Further lanes take the values that follow, among the first `Among`.
  Bits value(unsigned Index, unsigned Among = Palette::Plain) const {
    return compose([&](unsigned Lane) { return P.Values[(Index + Lane) % Among]; });
  }
  Bits pick(unsigned Among) { return value(Random() % Among, Among); }
  Bits noise() {
    return compose([&](unsigned) {
      Bits High = Random(), Value = (High << 64 | Random()) & ones(Ty.Width);
      return Ty.isFloat() && Ty.isNaN(Value) ? Ty.infinity() : Value;
    });
  }
  unsigned offset(unsigned Slot) const { return FirstElement + Slot % Slots * Ty.bytes(); }

  /// Thread `I` works on slot `First + I * Step`. With a CAS, the first two threads race and each
  /// later one expects what the one before it stores.
  void add(Bits Initial, ArrayRef<Bits> Operands, unsigned First = 0, unsigned Step = 0,
           Fill Around = Pattern, unsigned LanesPerWave = 1) {
    if (S.Scope == Scope::Wave)
      LanesPerWave = std::max<unsigned>(LanesPerWave, PowerOf2Ceil(Operands.size()));
    if (Step && S.Uniform)
      return;
    Trial &T = Trials.emplace_back();
    T.LanesPerWave = LanesPerWave;
    T.Late = Trials.size() % 2 == 0 && Operands.size() <= Trial::MaxSmall;
    for (unsigned I = 0; I < ArenaBytes; ++I) {
      bool Top = (I + 1) % Ty.componentBytes() == 0;
      // Indexed by `Fill`.
      const uint8_t Fills[] = {0, uint8_t(0x91 + 3 * (I % 16)), uint8_t(Top ? 0x80 : 0), 0xff};
      T.Memory[I] = Ty.Width == 1 ? Around != Zeros : Fills[Around];
    }
    for (auto [I, Operand] : enumerate(Operands)) {
      T.Calls.push_back({offset(First + I * Step), Operand, I < 2 ? Initial : Operands[I - 1]});
      writeBits(&T.Memory[T.Calls.back().Offset], Ty.bytes(), Initial);
    }
  }

  /// Trials of one thread, which test values and neighbouring bytes.
  void alone() {
    for (Fill Around : {Zeros, Pattern, SignBits, AllOnes})
      if (Around != AllOnes || S.NaNNeighbours)
        for (unsigned Slot = 0; Slot < Slots; ++Slot) {
          add(value(0), value(1), Slot, 0, Around);
          add(value(1), value(2), Slot, 0, Around);
        }
    for (unsigned Last = 0; Last < Count; ++Last)
      for (unsigned Other = 0; Other <= Last; ++Other)
        for (auto [I, J] : {std::pair(Last, Other), std::pair(Other, Last)}) {
          unsigned Among = std::max(Last + 1, Palette::Plain);
          add(value(I, Among), value(J, Among), I + J);
          if (S.Operation != Op::Cas)
            continue;
          add(value(I, Among), value(I + J + 1), I + J);
          Trials.back().Calls[0].Expected = value(J, Among);
        }
    for (unsigned I = 0; I < 32; ++I) {
      Bits Initial = noise();
      add(Initial, noise(), I);
    }
  }

  void race(unsigned Threads, unsigned Among, unsigned Step, unsigned LanesPerWave) {
    SmallVector<Bits, Trial::MaxSmall> Operands(Threads);
    for (Bits &Operand : Operands)
      Operand = pick(Among);
    Bits Initial = pick(Among);
    add(Initial, Operands, Random() % Slots, Step, Pattern, LanesPerWave);
  }

  /// Trials of two to six threads, which test races.
  void together() {
    // Between them, these make both threads change memory, whatever the operation.
    // Each holds indices into the palette: {initial value, first operand, second operand}.
    const unsigned Triples[][3] = {{3, 0, 2}, {2, 0, 1}, {0, 1, 2}, {0, 2, 2}, {1, 0, 3}};
    for (unsigned Step : {0, 1}) {
      for (auto [I, J, K] : Triples)
        add(value(I), {value(J), value(K)}, I, Step);
      for (unsigned I = 0; I < 4; ++I) {
        Bits Initial = noise();
        add(Initial, {noise(), noise()}, I, Step);
      }
      for (unsigned I = Palette::Plain; I < Count && !Step; ++I) {
        add(value(I, Count), {value(3), value(1)}, I);
        add(value(0), {value(I, Count), pick(Count)}, I);
      }
    }
    add(value(3), {value(1), value(0), value(2)});
    add(value(2), {value(0), value(1), value(3)}, 0, 1);
    race(3, Count, 0, 1);
    for (unsigned LanesPerWave : {4U, Trial::FullWaves}) {
      add(value(3), {value(0), value(2)}, 0, 0, Pattern, LanesPerWave);
      add(value(2), {value(0), value(1)}, 0, 1, Pattern, LanesPerWave);
      for (unsigned I = 0; I < 6; ++I)
        race(2 + I / 4, P.Exact, I == 5, LanesPerWave);
    }
    for (unsigned Step : {0, 1}) {
      race(4, Count, Step, 1);
      race(4, P.Exact, Step, 2);
      race(Trial::MaxSmall, P.Exact, Step, 4);
    }
  }

  /// Trials of whole waves or blocks, which only a GPU runs.
  void crowds() {
    bool OneBlock = S.Memory == Space::Shared || S.Scope < Scope::Device;
    std::vector<Bits> Operands(S.Scope == Scope::Wave ? 32 : BlockThreads * (OneBlock ? 1 : 4));
    // Where nothing is returned, the final value must not depend on the order.
    bool Commutes = S.Operation <= Op::Xor;
    if (!S.Returns && S.Operation == Op::Cas)
      return;
    for (auto [I, Operand] : enumerate(Operands))
      if (Ty.isFloat() && (S.Operation == Op::Add || S.Operation == Op::Sub))
        // bfloat16 counts exactly up to 256 only.
        Operand = compose([&](unsigned) { return Ty.fromDouble(Ty.Width > 16 || I % 5 == 0); });
      else
        Operand = !S.Returns && !Commutes ? value(2) : Ty.isFloat() ? pick(8) : noise();
    for (unsigned Step : {0, 1})
      add(value(0), Operands, 0, Step, Pattern, Trial::FullWaves);
    if (S.Memory == Space::Generic && Operands.size() > BlockThreads)
      add(value(0), ArrayRef(Operands).take_front(BlockThreads), 0, 0, Pattern, Trial::FullWaves);
  }

  const Subject &S;
  Shape Ty;
  Palette P;
  unsigned Count;
  std::mt19937_64 Random;
  unsigned Slots;
  std::vector<Trial> Trials;
};

} // namespace

std::vector<Trial> makeTrials(const Subject &S, uint64_t Seed) { return Generator(S, Seed).run(); }

} // namespace atomcheck::runtime
