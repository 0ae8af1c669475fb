#include "Analysis/Listings.h"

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
    if (Shape.Is == CasRole::Retry && Shape.Last - Shape.First < MaxLoopShown)
      for (size_t Index = Shape.First; Index <= Shape.Last; ++Index)
        Shown.insert(Index);
  };
  for_each(M.Main, Show);
  for (const Observation *O : M.Beside)
    if (M.Main.empty() || !M.Asked.Where.empty() || (O->Machine && O->Machine->Is == Kind::Fence))
      Show(O);

  std::string Text;
  for (size_t Index : Shown) {
    const Inst &I = F.Code[Index];
    if (!Text.empty() && !Shown.contains(Index - 1))
      Text += "  ...\n";
    Text += OfPtx ? "  " + I.Text : formatv("  {0:x-4}: {1}", I.Address, I.Text).str();
    // AMD's branches give a distance, which few can read.
    if (!OfPtx && I.Is == Kind::Branch && StringRef(I.Text).starts_with("s_"))
      Text += formatv("  ; to {0:x-4}", I.Target);
    Text += '\n';
  }
  return Text;
}

void addListings(Site &S, const Match &M, const Observed &Seen, const IRText *IR,
                 const IRText *Expanded) {
  if (IR)
    S.listing(Listing::IR) = IR->excerpt(Seen.SourceName, M.Asked.Where);
  if (Expanded)
    S.listing(Listing::Expanded) = Expanded->excerpt(Seen.SourceName, M.Asked.Where);
  if (Seen.PtxCode)
    S.listing(Listing::Ptx) = listCode(*Seen.PtxCode, M, /*OfPtx=*/true);
  if (Seen.Machine)
    S.listing(Listing::Isa) = listCode(*Seen.Machine, M, /*OfPtx=*/false);
}

} // namespace atomcheck
