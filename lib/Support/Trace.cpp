#include "Support/Trace.h"

#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace atomcheck {

void trace(StringRef Topic, function_ref<std::string()> Line) {
  static const std::string Topics = sys::Process::GetEnv("ATOMCHECK_TRACE").value_or("");
  if (StringRef(Topics).contains(Topic))
    errs() << (Topic + ": " + Line() + "\n").str();
}

} // namespace atomcheck
