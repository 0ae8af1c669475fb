#include "Attribution/Evidence.h"

namespace atomcheck {

std::optional<CasBehaviour> Evidence::cas() const {
  std::optional<CasBehaviour> Best;
  auto Weight = [](const CasBehaviour &B) {
    return std::tuple(B.Role, B.Operation != Op::Unknown, B.CallerDecides);
  };
  for (const Trace &T : Performers)
    if (T.Machine && T.Machine->Kind == Kind::Cas &&
        (!Best || Weight(T.Machine->Cas) > Weight(*Best)))
      Best = T.Machine->Cas;
  return Best;
}

} // namespace atomcheck
