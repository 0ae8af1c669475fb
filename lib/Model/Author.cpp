#include "Model/Author.h"

#include "llvm/ADT/Twine.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace atomcheck {

Names enumNames(Author) {
  static constexpr StringLiteral All[] = {"user", "vendor", "atomcheck"};
  return All;
}

namespace {

/// Wrapper headers. Both paths start at the folder that an `#include` searches.
struct Wrappers {
  /// A file that shows the folder to be the SDK's.
  StringLiteral Landmark;
  /// How the paths of its wrappers begin.
  StringLiteral Start;
  /// What a path must hold if the file is not on this machine, as with a binary built elsewhere.
  StringLiteral Elsewhere;
  enum Author Author = Author::Vendor;
};

constexpr StringLiteral Hip = "hip/hip_version.h", Cuda = "crt/host_config.h",
                        Libcu = "cuda/std/__cccl/version.h",
                        Clang = "__clang_cuda_runtime_wrapper.h", Own = "detail/atomcheck_marks.h";

constexpr Wrappers All[] = {
    {Hip, "hip/", "/hip/amd_detail/"},
    {Clang, "__clang_", "/lib/clang/"},
    {Clang, "cuda_wrappers/", "/lib/clang/"},
    {Cuda, "crt/", "/include/crt/"},
    {Cuda, "device_atomic_functions.h", "/include/"},
    {Cuda, "device_functions.h", "/include/"},
    {Cuda, "sm_", "_atomic_functions.h"},
    {Cuda, "sm_", "_intrinsics.h"},
    {Cuda, "cuda_fp16.h", "/include/"},
    {Cuda, "cuda_bf16.h", "/include/"},
    {Cuda, "cooperative_groups", "/include/cooperative_groups"},
    {Libcu, "cuda/__", "/cuda/__"},
    {Libcu, "cuda/std/", "/cuda/std/"},
    {Libcu, "cuda/atomic", "/cuda/atomic"},
    {"bits/atomic_base.h", "bits/", "/include/c++/"},
    {"bits/atomic_base.h", "atomic", "/include/c++/"},
    {"__atomic/memory_order.h", "__atomic/", "/include/c++/"},
    {Own, "atomics.h", "/atomcheck/atomics.h", Author::Atomcheck},
    {Own, "detail/", "/atomcheck/detail/", Author::Atomcheck},
};

bool holds(const Wrappers &Row, StringRef Path) {
  for (size_t Slash = 0; (Slash = Path.find('/', Slash)) != StringRef::npos; ++Slash)
    if (Path.substr(Slash + 1).starts_with(Row.Start) &&
        (sys::fs::exists(Path.take_front(Slash + 1) + Row.Landmark) ||
         (Path.contains(Row.Elsewhere) && !sys::fs::exists(Path))))
      return true;
  return false;
}

} // namespace

Author authorOf(StringRef Path) {
  for (const Wrappers &Row : All)
    if (holds(Row, Path))
      return Row.Author;
  return Author::User;
}

} // namespace atomcheck
