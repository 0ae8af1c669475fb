// Reads one instruction of textual LLVM IR, if it is an atomic.
#pragma once

#include "Model/Atomic.h"

namespace atomcheck {

struct IRAtomic : Atomic {
  /// The pointer with its type, and the last value operand without.
  llvm::StringRef Pointer, Operand;
  llvm::StringRef TypeName;
};

/// `Instruction` starts at the opcode.
std::optional<IRAtomic> readIRAtomic(llvm::StringRef Instruction);
/// For a call of an intrinsic or an undefined routine, which is an atomic if its name says so.
std::optional<IRAtomic> readIRCall(llvm::StringRef Callee, llvm::StringRef Instruction);
/// AMDGPU and NVPTX number their address spaces alike, but for this one: on AMDGPU it is a buffer.
constexpr unsigned NvptxClusterSpace = 7;

/// Constant memory and buffers count as global, and AMD's GDS as shared.
Space irSpace(unsigned Number);
/// The first address space that the text states.
Space irSpace(llvm::StringRef Text);

} // namespace atomcheck
