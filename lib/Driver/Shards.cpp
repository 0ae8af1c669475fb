#include "Driver/Shards.h"

#include "Support/Error.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

using namespace llvm;

namespace atomcheck {

Expected<Shard> Shard::parse(StringRef Text) {
  Shard S;
  auto [Index, Count] = Text.split('/');
  if (!Text.empty() && (Index.getAsInteger(10, S.Index) || Count.getAsInteger(10, S.Count) ||
                        !S.Index || S.Index > S.Count))
    return fail("cannot read the shard '" + Text + "'; write I/N, with I from 1 to N");
  return S;
}

void Shard::select(std::vector<InspectJob> &Jobs, Report &Outline) const {
  if (Count == 1)
    return;
  size_t Position = 0;
  erase_if(Jobs, [&](const InspectJob &) { return Position++ % Count != Index - 1; });
  Outline.Toolchain["shard"] = utostr(Index) + "/" + utostr(Count);
  if (Index != 1)
    Outline.Skips.clear();
}

Expected<Report> mergeReports(std::vector<Report> Reports) {
  Report All;
  std::set<unsigned> Seen;
  unsigned Count = 0;
  for (Report &R : Reports) {
    if (auto Entry = R.Toolchain.find("shard"); Entry != R.Toolchain.end()) {
      Expected<Shard> S = Shard::parse(Entry->second);
      if (!S)
        return S.takeError();
      if (!Seen.insert(S->Index).second || (Count && Count != S->Count))
        return fail("shard " + Entry->second + " is given twice, or is of another split");
      Count = S->Count;
      R.Toolchain.erase(Entry);
    }
    All.append(std::move(R));
  }
  for (unsigned Index = 1; Index <= Count; ++Index)
    if (!Seen.contains(Index))
      return fail("shard " + Twine(Index) + "/" + Twine(Count) + " is missing");
  return All;
}

} // namespace atomcheck
