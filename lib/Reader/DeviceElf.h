// Opens the ELF file of a cubin or an AMD code object.
#pragma once

#include "llvm/Object/ELFObjectFile.h"

namespace atomcheck {

/// `What` names the kind of file in errors, such as "a cubin". The tables are checked here, since
/// LLVM's iterators over symbols and relocations abort on a damaged one.
llvm::Expected<llvm::object::ELF64LEObjectFile>
openDeviceElf(llvm::StringRef Bytes, unsigned Machine, llvm::StringRef What);

/// The relocations of the sections that `Wanted` accepts, each with its section. All have a symbol.
std::vector<std::pair<llvm::object::SectionRef, llvm::object::ELFRelocationRef>>
relocationsOf(const llvm::object::ObjectFile &Object,
              llvm::function_ref<bool(llvm::object::SectionRef)> Wanted);

} // namespace atomcheck
