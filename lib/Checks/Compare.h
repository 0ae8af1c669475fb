// Compares two reports.
#pragma once

#include "Model/Diff.h"

namespace atomcheck {

Diff compare(const Report &Old, const Report &New);

} // namespace atomcheck
