// The two vendors' functions, which take the same arguments under different names.
#include "Gpu.h"

#include "Support/Error.h"
#include "llvm/Support/DynamicLibrary.h"

using namespace llvm;

namespace atomcheck::runtime {

char DriverError::ID;

// clang-format off
enum Gpu::Entry : uint8_t {
  Init, DeviceCount, DeviceGet, DeviceName, DeviceTarget, RetainContext, SetCurrent, LoadModule,
  GetFunction, Allocate, Free, Upload, Download, LaunchKernel, Synchronize, CreateEvent,
  RecordEvent, ElapsedTime, ErrorName
};
// clang-format on

/// Indexed by `Entry`, then by `Vendor`. Where the arguments differ, the caller says how.
static constexpr const char *EntryNames[][2] = {
    {"hipInit", "cuInit"},
    {"hipGetDeviceCount", "cuDeviceGetCount"},
    {"hipDeviceGet", "cuDeviceGet"},
    {"hipDeviceGetName", "cuDeviceGetName"},
    {"hipGetDeviceProperties", "cuDeviceGetAttribute"},
    {"hipDevicePrimaryCtxRetain", "cuDevicePrimaryCtxRetain"},
    {"hipCtxSetCurrent", "cuCtxSetCurrent"},
    {"hipModuleLoadData", "cuModuleLoadData"},
    {"hipModuleGetFunction", "cuModuleGetFunction"},
    {"hipMalloc", "cuMemAlloc_v2"},
    {"hipFree", "cuMemFree_v2"},
    {"hipMemcpyHtoD", "cuMemcpyHtoD_v2"},
    {"hipMemcpyDtoH", "cuMemcpyDtoH_v2"},
    {"hipModuleLaunchKernel", "cuLaunchKernel"},
    {"hipDeviceSynchronize", "cuCtxSynchronize"},
    {"hipEventCreateWithFlags", "cuEventCreate"},
    {"hipEventRecord", "cuEventRecord"},
    {"hipEventElapsedTime", "cuEventElapsedTime"},
    {"hipGetErrorName", "cuGetErrorName"}};

template <class... Args> Error Gpu::call(Entry Which, Args... Values) {
  int Code = reinterpret_cast<int (*)(Args...)>(Entries[Which])(Values...);
  if (!Code)
    return Error::success();
  const char *Name = nullptr;
  if (V == Vendor::AMD)
    Name = reinterpret_cast<const char *(*)(int)>(Entries[ErrorName])(Code);
  else if (reinterpret_cast<int (*)(int, const char **)>(Entries[ErrorName])(Code, &Name))
    Name = nullptr;
  return make_error<DriverError>(Code,
                                 (Twine(EntryNames[Which][unsigned(V)]) + " failed with " +
                                  (Name ? Name : "an unknown error") + " (" + Twine(Code) + ")")
                                     .str());
}

Expected<std::unique_ptr<Gpu>> Gpu::open(Vendor V, StringRef Library) {
  SmallVector<std::string> Files = {"libcuda.so.1"};
  if (V == Vendor::AMD)
    Files = {"libamdhip64.so.7", "libamdhip64.so.6", "libamdhip64.so.5", "libamdhip64.so"};
  if (!Library.empty())
    Files = {Library.str()};
  sys::DynamicLibrary Loaded;
  std::string Problem;
  for (const std::string &File : Files)
    if (!Loaded.isValid())
      Loaded = sys::DynamicLibrary::getPermanentLibrary(File.c_str(), &Problem);
  if (!Loaded.isValid())
    return fail(Problem);

  std::unique_ptr<Gpu> G(new Gpu(V));
  for (const auto &Names : EntryNames)
    if (!G->Entries.emplace_back(Loaded.getAddressOfSymbol(Names[unsigned(V)])))
      return fail(Twine("the library has no function ") + Names[unsigned(V)]);
  int Count = 0;
  if (Error E = G->call(Init, 0U))
    return E;
  if (Error E = G->call(DeviceCount, &Count))
    return E;
  for (int Ordinal = 0; Ordinal < Count; ++Ordinal)
    if (Error E = G->describe(Ordinal))
      return E;
  if (!Count)
    return fail("the library lists no device");
  return G;
}

Error Gpu::describe(int Ordinal) {
  constexpr int NameBytes = 256, MajorAttribute = 75, MinorAttribute = 76;
  char Name[NameBytes] = {};
  int Device = 0, Major = 0, Minor = 0;
  if (Error E = call(DeviceGet, &Device, Ordinal))
    return E;
  if (Error E = call(DeviceName, &Name[0], NameBytes - 1, Device))
    return E;
  if (V == Vendor::NVIDIA) {
    if (Error E = joinErrors(call(DeviceTarget, &Major, MajorAttribute, Device),
                             call(DeviceTarget, &Minor, MinorAttribute, Device)))
      return E;
    Devices.push_back({"sm_" + std::to_string(10 * Major + Minor), Name});
    return Error::success();
  }
  // Releases lay hipDeviceProp_t out differently, but in each the target's is the one string that
  // follows the device's name.
  alignas(8) char Properties[4096] = {};
  if (Error E = call(DeviceTarget, static_cast<void *>(Properties), Ordinal))
    return E;
  StringRef Rest = StringRef(Properties, sizeof Properties).drop_front(NameBytes);
  Rest = Rest.substr(Rest.find("gfx")).take_until([](char C) { return !C || C == ':'; });
  Devices.push_back({Rest.empty() ? "unknown" : Rest.str(), Name});
  return Error::success();
}

Error Gpu::activate() {
  int Device = 0;
  Handle Context = nullptr;
  if (Error E = call(DeviceGet, &Device, 0))
    return E;
  if (Error E = call(RetainContext, &Context, Device))
    return E;
  if (Error E = call(SetCurrent, Context))
    return E;
  return joinErrors(call(CreateEvent, &Events[0], 0U), call(CreateEvent, &Events[1], 0U));
}

Expected<Gpu::Handle> Gpu::loadModule(const void *Image) {
  Handle Module = nullptr;
  if (Error E = call(LoadModule, &Module, Image))
    return E;
  return Module;
}

Expected<Gpu::Handle> Gpu::findKernel(Handle Module, const std::string &Name) {
  Handle Kernel = nullptr;
  if (Error E = call(GetFunction, &Kernel, Module, Name.c_str()))
    return E;
  return Kernel;
}

Expected<char *> Gpu::scratch(size_t Bytes) {
  if (Bytes <= Capacity)
    return Memory;
  if (Error E = std::exchange(Capacity, 0) ? call(Free, Memory) : Error::success())
    return E;
  if (Error E = call(Allocate, &Memory, Bytes))
    return E;
  Capacity = Bytes;
  return Memory;
}

Error Gpu::upload(char *To, ArrayRef<uint8_t> Bytes) {
  return call(Upload, To, Bytes.data(), Bytes.size());
}

Error Gpu::download(MutableArrayRef<uint8_t> Bytes, const char *From) {
  return call(Download, Bytes.data(), From, Bytes.size());
}

Error Gpu::launch(Handle Kernel, unsigned Blocks, unsigned Threads, unsigned SharedBytes,
                  void **Arguments) {
  return call(LaunchKernel, Kernel, Blocks, 1U, 1U, Threads, 1U, 1U, SharedBytes, Handle(),
              Arguments, static_cast<void **>(nullptr));
}

Error Gpu::wait() { return call(Synchronize); }

Expected<float> Gpu::time(function_ref<Error()> Work) {
  float Milliseconds = 0;
  if (Error E = call(RecordEvent, Events[0], Handle()))
    return E;
  if (Error E = Work())
    return E;
  if (Error E = call(RecordEvent, Events[1], Handle()))
    return E;
  if (Error E = wait())
    return E;
  if (Error E = call(ElapsedTime, &Milliseconds, Events[0], Events[1]))
    return E;
  return Milliseconds;
}

} // namespace atomcheck::runtime
