// Brings a report that an earlier release stored up to what this one writes.
#pragma once

#include "Model/Report.h"

namespace atomcheck {

void migrate(Report &R);

} // namespace atomcheck
