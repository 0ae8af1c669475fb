// Looks things up in a compiler's flags, in both Clang's and nvcc's spellings.
#pragma once

#include "Support/Process.h"
#include "llvm/ADT/STLExtras.h"

namespace atomcheck {

inline bool hasFlag(const Arguments &Flags, std::initializer_list<llvm::StringRef> Names) {
  return llvm::any_of(Flags, [&](llvm::StringRef F) { return llvm::is_contained(Names, F); });
}

/// nvcc's debug build of device code, which also turns optimisation off.
inline bool debugsDevice(const Arguments &Flags) {
  return hasFlag(Flags, {"-G", "--device-debug"});
}

/// Whether the flags ask for relocatable device code, which is linked in a later step.
inline bool isRelocatable(const Arguments &Flags) {
  return hasFlag(Flags, {"-fgpu-rdc", "-fcuda-rdc", "-rdc=true", "--relocatable-device-code=true"});
}

/// What follows `Prefix` in the last flag that begins with it.
inline std::optional<std::string> flagValue(const Arguments &Flags, llvm::StringRef Prefix) {
  for (llvm::StringRef Flag : llvm::reverse(Flags))
    if (Flag.consume_front(Prefix))
      return Flag.str();
  return std::nullopt;
}

} // namespace atomcheck
