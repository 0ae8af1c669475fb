// The form in which every reader yields code: AMD machine code, SASS and PTX.
//
// A reader decodes each distinct instruction once, to a `Decoded`. An `Inst` is one place where
// such an instruction stands, with the few facts that every later step asks for.
#pragma once

#include "Model/Site.h"
#include "Reader/Effects.h"

#include <functional>

namespace atomcheck {

enum class Kind : uint8_t {
  /// It touches no memory, or is known to be no atomic.
  Other,
  Load,
  Store,
  /// A read-modify-write other than a CAS. With `Op::Unknown`, it is any instruction that may
  /// write memory and that the reader's table lacks.
  Rmw,
  Cas,
  Fence,
  /// Asks which address space a generic pointer points to.
  SpaceTest,
  Branch,
  Call,
  Return,
  Exit,
};

/// An instruction in the terms of its own instruction set.
class Decoded {
public:
  Decoded() = default;
  Decoded(const Decoded &) = default;
  Decoded(Decoded &&) = default;
  Decoded &operator=(const Decoded &) = default;
  Decoded &operator=(Decoded &&) = default;
  virtual ~Decoded() = default;

  virtual llvm::StringRef mnemonic() const = 0;
  /// For a listing, were the instruction at that address.
  virtual std::string text(uint64_t Address) const = 0;
  /// Two instructions with the same one do the same.
  virtual llvm::hash_code fingerprint() const { return llvm::hash_value(text(0)); }
  /// Worked out on demand, since only the instructions around a CAS need them.
  virtual Effects effects() const = 0;
};

struct Inst {
  static constexpr uint64_t Nowhere = ~uint64_t(0);

  /// A byte address; in PTX, a line number.
  uint64_t Address = 0;
  /// Where a branch or a call goes; `Nowhere` if that is not known.
  uint64_t Target = Nowhere;
  /// It belongs to the reader, which must outlive this.
  const Decoded *Form = nullptr;
  /// The name of the function that it calls, where the code gives only that.
  llvm::StringRef Callee;
  enum Kind Kind = Kind::Other;
  /// It may do nothing: a predicated instruction, or a branch that may fall through.
  bool Conditional = false;
  /// For memory instructions and fences. The scope is the widest that the instruction is good for.
  Atomic Access;

  llvm::StringRef mnemonic() const { return Form->mnemonic(); }
  std::string text() const { return Form->text(Address); }
  bool isAtomic() const { return Kind == Kind::Rmw || Kind == Kind::Cas; }
};

struct Function {
  std::string Name;
  /// In the order of their addresses.
  std::vector<Inst> Code;
  /// Unset without line tables.
  std::function<Frames(const Inst &)> Locate;
  /// Some bytes were no instruction that the disassembler knows.
  bool HasUndecoded = false;
  /// It is here only as a caller or callee of the others; its own atomics are reported elsewhere.
  bool IsContext = false;
};

/// Splits at the commas that are not inside brackets, and trims the parts.
llvm::SmallVector<llvm::StringRef, 6> splitOperands(llvm::StringRef Text);

/// Absolute and without dots, so that frames from different readers compare equal.
std::string sourcePath(llvm::StringRef File, llvm::StringRef Directory);

} // namespace atomcheck
