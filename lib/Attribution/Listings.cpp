#include "Attribution/Listings.h"

#include "llvm/Support/FormatVariadic.h"

#include <set>

using namespace llvm;

namespace atomcheck {

/// Each atomic with its retry loop, and the fences and accesses at its location.
static std::string listCode(const Function &F, const Match &M, bool OfPtx) {
  constexpr size_t MaxLoopShown = 120;
  std::set<size_t> Shown;
  auto Show = [&](const Observation *O) {
    const Inst *I = OfPtx ? O->FromPtx : O->Machine;
    const CasShape &Shape = OfPtx ? O->PtxShape : O->Shape;
    if (I)
      Shown.insert(I - F.Code.data());
    if (Shape.Role == CasRole::Retry && size_t(Shape.Last - Shape.First) < MaxLoopShown)
      for (const Inst *Each = Shape.First; Each <= Shape.Last; ++Each)
        Shown.insert(Each - F.Code.data());
  };
  for_each(M.Performers, Show);
  for (const Observation *O : M.Companions)
    if (M.Performers.empty() || !M.Asked.Where.empty() ||
        (O->Machine && O->Machine->Kind == Kind::Fence))
      Show(O);

  std::string Text;
  for (size_t Index : Shown) {
    const Inst &I = F.Code[Index];
    if (!Text.empty() && !Shown.contains(Index - 1))
      Text += "  ...\n";
    Text +=
        OfPtx ? "  " + I.text() : formatv("  {0:x-4}: {1}", uint32_t(I.Address), I.text()).str();
    Text += '\n';
  }
  return Text;
}

std::array<std::string, ListingCount> listingsOf(const Match &M, const Observed &Seen,
                                                 const IRText *IR, const IRText *Expanded) {
  std::array<std::string, ListingCount> All;
  auto Of = [&](Listing L) -> std::string & { return All[static_cast<unsigned>(L)]; };
  if (IR)
    Of(Listing::IR) = IR->excerpt(Seen.SourceName, M.Asked.Where);
  if (Expanded)
    Of(Listing::Expanded) = Expanded->excerpt(Seen.SourceName, M.Asked.Where);
  if (Seen.PtxCode)
    Of(Listing::Ptx) = listCode(*Seen.PtxCode, M, /*OfPtx=*/true);
  if (Seen.Machine)
    Of(Listing::Isa) = listCode(*Seen.Machine, M, /*OfPtx=*/false);
  return All;
}

} // namespace atomcheck
