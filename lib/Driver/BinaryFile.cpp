#include "Driver/BinaryFile.h"

#include "Model/Target.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace atomcheck {

/// `gfx90a` and `sm_90` stand for their variants too, and code that leaves a feature open suits
/// either setting of it.
static bool suits(StringRef Arch, StringRef Asked) {
  if (Asked.starts_with("sm_"))
    return Arch == Asked || Arch.rtrim("af") == Asked;
  auto [Name, Features] = Asked.split(':');
  return Arch.split(':').first == Name && none_of(split(Features, ':'), [&](StringRef Feature) {
           return !Feature.empty() && Arch.contains(Feature.drop_back()) && !Arch.contains(Feature);
         });
}

BinaryFile::BinaryFile(std::string Path, std::unique_ptr<MemoryBuffer> Contents, Images All,
                       const BinaryOptions &Options)
    : Path(std::move(Path)), Found(std::move(All)), Contents(std::move(Contents)),
      Archs(Options.Archs),
      ReadsData(Options.Exhaustive || all_of(Found, [](const Image &I) { return I.InData; })) {}

bool BinaryFile::choose(const Image &I) {
  if (I.InData && !ReadsData) {
    skip("",
         "fat binaries among its data, which cuobjdump also passes over; --exhaustive reads them");
    return false;
  }
  bool IsMachineCode = I.Form == Form::AmdObject || I.Form == Form::Cubin;
  {
    std::lock_guard Guard(Lock);
    if (I.Form != Form::Intermediate)
      (IsMachineCode ? Held : HeldAsPtx).insert(I.Arch);
    bool Wanted = Archs.empty() || I.Arch.empty();
    for (const std::string &Asked : Archs)
      if (suits(I.Arch, Asked)) {
        Wanted = true;
        Matched.insert(Asked);
      }
    if (!Wanted || (!IsMachineCode && (Archs.empty() ? I.HasAnyCubin : I.HasOwnCubin)))
      return false;
  }

  const Target *T = findTarget(I.Arch);
  if (I.Form == Form::Intermediate)
    skip(I.Arch, "it holds intermediate code, which becomes machine code only when it is linked "
                 "or loaded");
  else if (!T || T->isAMD() != (I.Form == Form::AmdObject))
    skip(I.Arch, "atomcheck does not know this target");
  else if (I.Form == Form::Cubin && T->sm() < 70)
    skip(I.Arch, "atomcheck reads no SASS before sm_70");
  else
    return true;
  return false;
}

void BinaryFile::skip(StringRef Arch, const Twine &Why) {
  std::lock_guard Guard(Lock);
  Skips.emplace(Arch, Why.str());
}

void BinaryFile::fail(StringRef Arch, Error E) {
  Omission O{Path, Arch.str(), toString(std::move(E))};
  std::lock_guard Guard(Lock);
  if (!Failure)
    Failure = std::move(O);
}

bool BinaryFile::failed() const {
  std::lock_guard Guard(Lock);
  return Failure.has_value();
}

void BinaryFile::conclude(Report &Into, std::set<std::string> &Satisfied) const {
  if (Failure) {
    // What else it holds is not known.
    Satisfied.insert(Archs.begin(), Archs.end());
    return Into.Errors.push_back(*Failure);
  }
  for (const auto &[Arch, Why] : Skips)
    Into.Skips.push_back({Path, Arch, Why});
  Satisfied.insert(Matched.begin(), Matched.end());
  for (const std::string &Asked : Archs)
    if (!Matched.contains(Asked))
      Into.Skips.push_back({Path, Asked, "no code for this target; " + describeContents()});
}

std::string BinaryFile::describeContents() const {
  std::vector<std::string> Parts;
  if (!Held.empty())
    Parts.push_back(join(Held, ", "));
  if (!HeldAsPtx.empty())
    Parts.push_back("PTX for " + join(HeldAsPtx, ", "));
  return "it has " + (Parts.empty() ? "intermediate code alone" : join(Parts, " and "));
}

} // namespace atomcheck
