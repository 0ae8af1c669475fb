#include "Runtime/Oracle/RunReport.h"

using namespace llvm;

namespace atomcheck::runtime {

Names enumNames(Fault) {
  static constexpr StringLiteral All[] = {"hang",
                                          "misaligned access",
                                          "out of bounds",
                                          "trap",
                                          "device fault",
                                          "damaged neighbour",
                                          "lost update",
                                          "stale operand",
                                          "torn value",
                                          "signedness",
                                          "wrong returned value",
                                          "wrong result",
                                          "inconsistent rule"};
  return All;
}

Names enumNames(Status) {
  static constexpr StringLiteral All[] = {"not run", "passed", "failed", "known fault"};
  return All;
}

bool Verdict::has(Fault Kind) const {
  return any_of(Failures, [&](const Failure &F) { return F.Kind == Kind; });
}

void Verdict::add(Failure F) {
  Status = Status::Failed;
  Failures.push_back(std::move(F));
}

void Verdict::excuse(const Excuse &E) {
  if (E.Summary.empty() || Failures.size() != 1 || !has(E.Kind))
    return;
  Status = Status::Known;
  Note = E.Summary;
}

size_t RunReport::count(Status S) const {
  return count_if(Verdicts, [&](const Verdict &V) { return V.Status == S; });
}

int RunReport::exitStatus() const {
  if (count(Status::Failed))
    return 1;
  return count(Status::NotRun) == Verdicts.size() || (OfHelpers && count(Status::NotRun)) ? 2 : 0;
}

} // namespace atomcheck::runtime
