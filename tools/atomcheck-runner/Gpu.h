// One GPU, through the CUDA driver or the HIP runtime, whichever is loaded at run time.
#pragma once

#include "Model/Target.h"

#include <memory>
#include <string>

namespace atomcheck::runtime {

/// A call into the vendor's library that did not succeed.
class DriverError : public llvm::ErrorInfo<DriverError> {
public:
  static char ID;
  int Code;
  std::string Message;

  DriverError(int Code, std::string Message) : Code(Code), Message(std::move(Message)) {}
  /// Both vendors give this number to code that was built for another target.
  bool isWrongTarget() const { return Code == 209; }
  void log(llvm::raw_ostream &OS) const override { OS << Message; }
  std::error_code convertToErrorCode() const override { return llvm::inconvertibleErrorCode(); }
};

inline llvm::StringRef gpuKind(Vendor V) { return V == Vendor::AMD ? "hip" : "cuda"; }

class Gpu {
public:
  using Handle = void *;
  struct Description {
    std::string Arch, Name;
  };

  /// Loads the library, which is the vendor's usual one unless named. Fails if it has no device.
  static llvm::Expected<std::unique_ptr<Gpu>> open(Vendor V, llvm::StringRef Library);

  llvm::ArrayRef<Description> devices() const { return Devices; }
  /// Makes the first device the one that all later calls use.
  llvm::Error activate();

  llvm::Expected<Handle> loadModule(const void *Image);
  llvm::Expected<Handle> findKernel(Handle Module, const std::string &Name);
  /// Device memory of at least this size. It replaces that of the last call.
  llvm::Expected<char *> scratch(size_t Bytes);
  llvm::Error upload(char *To, llvm::ArrayRef<uint8_t> Bytes);
  llvm::Error download(llvm::MutableArrayRef<uint8_t> Bytes, const char *From);
  llvm::Error launch(Handle Kernel, unsigned Blocks, unsigned Threads, unsigned SharedBytes,
                     void **Arguments);
  llvm::Error wait();
  /// The milliseconds between device events before and after what `Work` launches.
  llvm::Expected<float> time(llvm::function_ref<llvm::Error()> Work);

private:
  enum Entry : uint8_t;
  explicit Gpu(Vendor V) : V(V) {}
  template <class... Args> llvm::Error call(Entry Which, Args... Values);
  llvm::Error describe(int Ordinal);

  Vendor V;
  std::vector<void *> Entries;
  std::vector<Description> Devices;
  char *Memory = nullptr;
  size_t Capacity = 0;
  Handle Events[2] = {};
};

} // namespace atomcheck::runtime
