// The starting cases that both vendors have, in one file.

#include "../../Inputs/f64_guard.h"
#include "../../Inputs/lds_histogram.h"
#include "../../Inputs/vector_atomics.h"
