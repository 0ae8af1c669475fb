// Names the fault in an outcome that fits no serial order, and prints the trial that showed it.
//
// Trials come simplest first, so all simpler ones have passed: what is new in this one is the
// cause.
#include "Runtime/Oracle/Oracle.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace atomcheck::runtime {

static std::string place(int64_t Offset) { return formatv("byte {0}", Offset - FirstElement); }

/// What is special about the values, as the end of a sentence.
static StringRef specialValue(Shape Ty, ArrayRef<Bits> Values) {
  if (!Ty.isFloat() || Ty.Lanes > 1)
    return "";
  if (any_of(Values, [&](Bits V) { return Ty.isNaN(V); }))
    return "; a NaN is mishandled";
  if (any_of(Values, [&](Bits V) { return Ty.isDenormal(V); }))
    return "; a denormal is mishandled";
  if (any_of(Values, [&](Bits V) { return Ty.magnitude(V) == Ty.infinity(); }))
    return "; an infinity is mishandled";
  return is_contained(Values, Ty.signBit()) ? "; negative zero is mishandled" : "";
}

static Failure diagnoseAlone(const History &H, const Semantics &M, bool BesideZeros, bool Early) {
  const History::Step &Step = H.Steps[0];
  Bits Wanted = M.apply(H.Initial, Step.Operand, Step.Expected);
  if (H.fits(M, false))
    return {Fault::WrongReturn,
            formatv("returned {0}{1}, but memory held {2}", M.Ty.print(Step.Returned),
                    Step.Returned == H.Final ? ", the new value" : "", M.Ty.print(H.Initial))};

  std::string Facts =
      formatv("memory holds {0} and should hold {1}", M.Ty.print(H.Final), M.Ty.print(Wanted));
  Semantics Flipped = M;
  Flipped.Ty.Kind = M.Ty.Kind == Element::Signed ? Element::Unsigned : Element::Signed;
  if (!M.Ty.isFloat() && H.fits(Flipped, false))
    return {Fault::Signedness, Facts + "; the values were compared as " +
                                   (M.Ty.Kind == Element::Signed ? "unsigned" : "signed")};
  if (Early && H.Final == H.Initial)
    return {Fault::LostUpdate,
            Facts + (BesideZeros ? "" : ", beside a neighbour that is not zero")};
  return {Fault::WrongResult, Facts + specialValue(M.Ty, {H.Initial, Step.Operand, Wanted}).str()};
}

/// Whether a thread retried a failed CAS with a new expected value and the same desired one.
static bool retriedWithStaleValue(ArrayRef<Event> Trace) {
  for (auto [I, Failed] : enumerate(Trace))
    for (const Event &Retry : Trace.drop_front(I + 1))
      if (Failed.Operation == Op::Cas && Retry.Operation == Op::Cas &&
          Failed.Thread == Retry.Thread && Failed.Offset == Retry.Offset &&
          Failed.Before != Failed.Expected && Retry.Before == Retry.Expected &&
          Failed.Operand == Retry.Operand)
        return true;
  return false;
}

static Failure diagnoseRace(const History &H, const Semantics &M, ArrayRef<Event> Trace) {
  if (any_of(Trace, [&](const Event &E) {
        return E.Object.empty() && E.Bytes < M.Ty.bytes() && E.Offset >= H.Offset &&
               E.Offset < H.Offset + M.Ty.bytes();
      }))
    return {Fault::Torn, formatv("the {0}-byte value is accessed in pieces, and another thread "
                                 "gets in between them",
                                 M.Ty.bytes())};
  if (H.fits(M, false))
    return {Fault::WrongReturn, "memory is right, but no order of the calls returns these values"};
  std::string Facts = "memory holds " + M.Ty.print(H.Final);
  if (H.Steps.size() == 1)
    return {Fault::Neighbour, Facts + " at " + place(H.Offset) +
                                  ", which a thread at work on the next element has disturbed"};
  if (retriedWithStaleValue(Trace))
    return {Fault::Stale, Facts + "; the retry stores a value computed before the failed CAS"};
  for (size_t Lost = 0; Lost < H.Steps.size() && H.Steps.size() <= Trial::MaxSmall; ++Lost) {
    History Rest = H;
    Rest.Steps.erase(Rest.Steps.begin() + Lost);
    if (Rest.fits(M, false))
      return {Fault::LostUpdate, Facts + ", as if one call had not been made"};
  }
  return {Fault::WrongResult, Facts + ", which no order of the calls gives"};
}

Failure Oracle::diagnose(const Trial &T, Observed O, ArrayRef<Event> Trace) const {
  auto Name = [&]() -> Failure {
    if (std::optional<unsigned> Byte = damagedByte(T, O))
      return {Fault::Neighbour,
              formatv("{0} belongs to no call, and went from {1} to {2}", place(*Byte),
                      hex(T.Memory[*Byte], 1), hex(O.Memory[*Byte], 1))};
    if (fitsDroppedRule(T, O))
      return {Fault::Inconsistent, "this breaks the rule that other values follow: " +
                                       (rule().empty() ? "denormals are kept" : rule())};
    Semantics M = semantics(countr_zero(Remaining), T);
    SmallVector<History, 2> All = histories(T, O);
    const History &H = *find_if(All, [&](const History &Each) { return !Each.fits(M, S.Returns); });
    if (T.Calls.size() > 1)
      return diagnoseRace(H, M, Trace);
    // An update of ordinary values is lost; one of special values is got wrong.
    bool Ordinary = specialValue(M.Ty, {H.Initial, H.Steps[0].Operand}).empty() &&
                    !((H.Initial | H.Steps[0].Operand) & M.Ty.signBit());
    return diagnoseAlone(H, M, !T.Memory[0] && !T.Memory[ArenaBytes - 1], Ordinary);
  };
  Failure F = Name();
  F.Trace = printTrial(S, T, O, Trace);
  return F;
}

static std::string printEvent(Shape Ty, const Event &E) {
  auto Show = [&](Bits V) {
    if (E.Object.empty() && E.Bytes == Ty.bytes())
      return Ty.print(V);
    return hex(V, E.Bytes);
  };
  std::string Text =
      formatv("thread {0}: {1} of {2} bytes at {3}", E.Thread, name(E.Operation), E.Bytes,
              E.Object.empty() ? place(E.Offset) : (E.Object + "+" + Twine(E.Offset)).str());
  if (E.Faulted)
    Text += " faults";
  else if (E.Operation == Op::Load)
    Text += " reads " + Show(E.Before);
  else if (E.Operation == Op::Cas && E.Before != E.Expected)
    Text += " fails: expects " + Show(E.Expected) + ", finds " + Show(E.Before);
  else
    Text += " turns " + Show(E.Before) + " into " + Show(E.After);
  return Text + (E.Where.empty() ? "" : "  [" + E.Where.str() + "]");
}

std::string printTrial(const Subject &S, const Trial &T, std::optional<Observed> O,
                       ArrayRef<Event> Trace) {
  constexpr size_t MostEvents = 24, MostOfEndless = 6;
  std::string Text;
  raw_string_ostream OS(Text);
  unsigned Size = S.Ty.bytes();
  ArrayRef<Call> Calls = ArrayRef(T.Calls).take_front(Trial::MaxSmall);
  auto Elements = [&](StringRef When, const uint8_t *Memory) {
    OS << When << ':';
    ListSeparator Comma(",");
    for (unsigned Offset = 0; Offset < ArenaBytes; ++Offset)
      if (any_of(Calls, [&](const Call &C) { return C.Offset == Offset; }))
        OS << Comma << ' ' << S.Ty.print(readBits(Memory + Offset, Size)) << " at "
           << place(Offset);
    OS << "  (bytes 0 to 7: " << toHex(ArrayRef(Memory + FirstElement, 8), true) << ")\n";
  };
  Elements(T.InShared ? "shared memory before" : "memory before", T.Memory.data());
  for (auto [I, C] : enumerate(Calls)) {
    OS << "thread " << I << " calls " << name(S.Operation) << '(' << place(C.Offset);
    if (S.Operation == Op::Cas)
      OS << ", " << S.Ty.print(C.Expected);
    if (S.Operation != Op::Load)
      OS << ", " << S.Ty.print(C.Operand);
    OS << ')' << (T.LanesPerWave > 1 ? " in wave " + utostr(I / T.LanesPerWave) : "");
    if (O && S.Returns)
      OS << " and gets " << S.Ty.print(readBits(O->Results + I * Size, Size));
    OS << '\n';
  }
  if (T.isCrowd())
    OS << "and " << T.Calls.size() - Calls.size() << " more threads\n";
  size_t Shown = Trace.size() > MostEvents && !O ? MostOfEndless : MostEvents;
  for (const Event &E : Trace.take_front(Shown))
    OS << "  " << printEvent(S.Ty, E) << '\n';
  if (Trace.size() > Shown)
    OS << "  and " << Trace.size() - Shown << " more accesses\n";
  if (O)
    Elements("memory after", O->Memory);
  return Text;
}

} // namespace atomcheck::runtime
