// A CUDA driver and a HIP runtime in one, whose every kernel adds 32-bit integers on the host.
//
// A kernel's name may ask for trouble instead: `lossy`, `fault`, `abort` or `hang`. The function
// that MOCK_GPU_FAIL names returns an error, and a module that reads `other` is for another target.
#include "Runtime/Oracle/Launch.h"

#include <cstdio>
#include <cstdlib>
#include <unistd.h>

using namespace atomcheck::runtime;

namespace {

/// As on a GPU, a fault makes every later call of the process fail.
int Sticky = 0;
const char *Pending = "";

template <class Action> int serve(llvm::StringRef Name, Action Do) {
  const char *Failing = getenv("MOCK_GPU_FAIL");
  if (Sticky || (Failing && Name == Failing))
    return Sticky ? Sticky : 999;
  return Do();
}

template <class T, class U> int set(T *Into, U Value) {
  *Into = Value;
  return 0;
}

int copy(void *To, const void *From, size_t Bytes) { return !memcpy(To, From, Bytes); }

int launch(const char *Kernel, unsigned BlockCount, void **Arguments) {
  auto Words = [&](Buffer B) { return *static_cast<uint32_t **>(Arguments[B]); };
  Pending = Kernel;
  for (const BlockRecord &B :
       llvm::ArrayRef(reinterpret_cast<BlockRecord *>(Words(Blocks)), BlockCount))
    for (unsigned I = B.First; I < B.First + B.Count; ++I) {
      uint32_t &Element = Words(Arenas)[(B.Arena + Words(Offsets)[I]) / 4];
      Words(Results)[I] = Element;
      if (strcmp(Kernel, "lossy") != 0 || I == B.First)
        Element += Words(Operands)[I];
    }
  return 0;
}

int finish() {
  if (!strcmp(Pending, "abort"))
    abort();
  while (!strcmp(Pending, "hang"))
    pause();
  return Sticky = strcmp(Pending, "fault") ? 0 : 716;
}

} // namespace

#define ENTRY(NAME, PARAMETERS, ACTION)                                                            \
  extern "C" int NAME PARAMETERS {                                                                 \
    return serve(#NAME, [&] { return ACTION; });                                                   \
  }
#define BOTH(CUDA, HIP, PARAMETERS, ACTION)                                                        \
  ENTRY(CUDA, PARAMETERS, ACTION) ENTRY(HIP, PARAMETERS, ACTION)

// clang-format off
BOTH(cuInit, hipInit, (unsigned), 0)
BOTH(cuDeviceGetCount, hipGetDeviceCount, (int *Count), set(Count, 1))
BOTH(cuDeviceGet, hipDeviceGet, (int *Device, int), set(Device, 0))
BOTH(cuDeviceGetName, hipDeviceGetName, (char *Name, int, int), copy(Name, "Mock GPU", 9))
ENTRY(cuDeviceGetAttribute, (int *Value, int Which, int), set(Value, Which == 75 ? 9 : 0))
ENTRY(hipGetDeviceProperties, (char *Into, int), copy(Into + 396, "gfx90a:sramecc+:xnack-", 23))
BOTH(cuDevicePrimaryCtxRetain, hipDevicePrimaryCtxRetain, (void **Context, int), set(Context, &Sticky))
BOTH(cuCtxSetCurrent, hipCtxSetCurrent, (void *), 0)
BOTH(cuModuleLoadData, hipModuleLoadData, (void **Module, const char *Image),
     strncmp(Image, "other", 5) ? set(Module, &Sticky) : 209)
BOTH(cuModuleGetFunction, hipModuleGetFunction, (const char **Kernel, void *, const char *Name),
     set(Kernel, Name))
BOTH(cuMemAlloc_v2, hipMalloc, (void **Memory, size_t Bytes), set(Memory, malloc(Bytes)))
BOTH(cuMemFree_v2, hipFree, (void *Memory), (free(Memory), 0))
BOTH(cuMemcpyHtoD_v2, hipMemcpyHtoD, (void *To, void *From, size_t Bytes), copy(To, From, Bytes))
BOTH(cuMemcpyDtoH_v2, hipMemcpyDtoH, (void *To, void *From, size_t Bytes), copy(To, From, Bytes))
BOTH(cuLaunchKernel, hipModuleLaunchKernel,
     (const char *Kernel, unsigned Count, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
      void *, void **Arguments, void **), launch(Kernel, Count, Arguments))
BOTH(cuCtxSynchronize, hipDeviceSynchronize, (), finish())
BOTH(cuEventCreate, hipEventCreateWithFlags, (void **Event, unsigned), set(Event, &Sticky))
BOTH(cuEventRecord, hipEventRecord, (void *, void *), 0)
// clang-format on

/// A slow warm-up, then five times whose median is 3.
static float nextTime() {
  static unsigned Count = 0;
  constexpr float Times[] = {100, 9, 1, 3, 4, 2};
  return Times[Count++ % 6];
}
BOTH(cuEventElapsedTime, hipEventElapsedTime, (float *Time, void *, void *), set(Time, nextTime()))

extern "C" int cuGetErrorName(int, const char **Name) { return set(Name, "MOCK_ERROR"); }
extern "C" const char *hipGetErrorName(int) { return "MOCK_ERROR"; }
