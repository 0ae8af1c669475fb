// What the text of one instruction means, for each instruction set.
#pragma once

#include "Model/Target.h"
#include "Reader/Code.h"

namespace atomcheck {

/// Each `describe` fills in an instruction from its text, and leaves branch targets to the caller
/// unless the text holds an address.
void describeAmd(Inst &I, Family F);
void describeSass(Inst &I);
void describePtx(Inst &I);

/// One of the words between the dots of a PTX instruction.
std::optional<Op> ptxOp(llvm::StringRef Word);
std::optional<Space> ptxSpace(llvm::StringRef Word);

Effects amdEffects(const Inst &I);
Effects sassEffects(const Inst &I);
Effects ptxEffects(const Inst &I);

} // namespace atomcheck
