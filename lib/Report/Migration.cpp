#include "Report/Migration.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace atomcheck {

/// Release 0.1.0 stored no authors, and chose the user's frame by these names. A baseline knows a
/// site by that frame, so the choice must stay as it was.
static Author authorInFirstRelease(StringRef Path) {
  static constexpr StringLiteral Folders[] = {
      "/lib/clang/", "/include/hip/",      "/include/c++/",    "/include/crt/",
      "/cccl/cuda/", "/include/cuda/std/", "/include/cuda/__", "/include/cooperative_groups"};
  static constexpr StringLiteral Files[] = {"device_atomic_functions.h", "cuda_fp16.h",
                                            "cuda_bf16.h", "device_functions.h", "__clang_"};
  if (Path.ends_with("/atomcheck/atomics.h") || Path.contains("/atomcheck/detail/"))
    return Author::Atomcheck;
  StringRef Name = sys::path::filename(Path);
  bool IsVendors = any_of(Folders, [&](StringRef F) { return Path.contains(F); }) ||
                   any_of(Files, [&](StringRef F) { return Name.starts_with(F); }) ||
                   (Name.starts_with("sm_") &&
                    (Name.contains("_atomic_functions.h") || Name.contains("_intrinsics.h")));
  return IsVendors ? Author::Vendor : Author::User;
}

void migrate(Report &R) {
  if (R.about("atomcheck") == "0.1.0")
    for (Site &S : R.Sites)
      for (Frame &F : S.Where)
        F.Author = authorInFirstRelease(F.File);
}

} // namespace atomcheck
