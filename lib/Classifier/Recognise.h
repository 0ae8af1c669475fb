// Names the operation that a retry loop stands for.
//
// A minimum and a maximum are told apart by their comparison: a loop that stores `v` once it has
// found `seen < v` keeps the greater.
#pragma once

#include "Classifier/Classifier.h"
#include "Classifier/Walker.h"

namespace atomcheck {

/// `Again` is the attempt that the round led to, and `Bits` its width.
Computation recognise(const Round &R, const Attempt &Again, unsigned Bits);

} // namespace atomcheck
