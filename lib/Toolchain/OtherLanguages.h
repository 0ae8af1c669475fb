// GPU languages that atomcheck does not compile. Their atomics can still be judged, from the IR
// that their own compile makes.
#pragma once

#include "Support/Process.h"

namespace atomcheck {

enum class Language : uint8_t { OpenMP, OpenCL, Sycl };

/// By the file's name and the flags of its compile; none for HIP, CUDA and host code.
std::optional<Language> otherLanguageOf(llvm::StringRef Source, const Arguments &Flags);

/// The refusal, with the commands that give the verdicts. `Arch` and `Clang` may be empty.
std::string howToInspect(Language L, llvm::StringRef Source, llvm::StringRef Arch,
                         llvm::StringRef Clang = "");

} // namespace atomcheck
