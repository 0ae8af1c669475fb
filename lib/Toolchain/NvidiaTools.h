// Runs NVIDIA's assembler and disassembler. ptxas turns PTX into a cubin, which holds the machine
// code, SASS; nvdisasm prints that code as text.
#pragma once

#include "Toolchain/Compile.h"

namespace atomcheck {

/// The ptxas that goes with the compiler and the job's flags.
llvm::Expected<std::string> findPtxas(const Compiler &C, const CompileJob &Job);
/// What nvdisasm prints for bare instructions.
llvm::Expected<std::string> disassembleSass(const Sdk &Kits, const Target &T,
                                            llvm::StringRef Bytes);
/// Runs ptxas as the compiler would for this job, and returns the cubin.
llvm::Expected<std::string> assemblePtx(const Compiler &C, const CompileJob &Job,
                                        llvm::StringRef Ptx);

} // namespace atomcheck
