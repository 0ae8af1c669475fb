// The vendor's real runtime header. A CUDA compiler includes its own without being asked.

#pragma once

#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif
